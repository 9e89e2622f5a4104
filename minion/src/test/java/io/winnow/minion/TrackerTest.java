package io.winnow.minion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.cluster.wire.Attempt;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TrackerTest {
    private final AtomicLong nanos = new AtomicLong();
    private final Tracker tracker = new Tracker(nanos::get, progress -> {});

    @Test
    void timeLeftFollowsThePaceSoFar() throws IOException {
        tracker.enter();
        assertThat(tracker.progress()).isEqualTo(new Attempt.Progress("downloading", 0, null));

        nanos.set(Duration.ofSeconds(10).toNanos());
        tracker.reach(Tracker.Stage.MERGING, 0);
        assertThat(tracker.progress()).isEqualTo(new Attempt.Progress("merging", 20, 40_000L));
    }

    @Test
    void progressNeverGoesBack() throws IOException {
        tracker.reach(Tracker.Stage.MERGING, 1);
        tracker.reach(Tracker.Stage.MERGING, 0.1);
        assertThat(tracker.progress().percent()).isEqualTo(85);
    }

    @Test
    void stoppingInterruptsTheWorkerAndLeavesItsThreadClean() throws IOException {
        tracker.enter();
        tracker.stop("timed out");
        assertThat(Thread.currentThread().isInterrupted()).isTrue();
        assertThatThrownBy(() -> tracker.reach(Tracker.Stage.MERGING, 0))
                .isInstanceOf(InterruptedIOException.class)
                .hasMessage("timed out");

        tracker.leave();
        assertThat(Thread.currentThread().isInterrupted()).isFalse();
    }
}
