package io.winnow.cluster.zk;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.http.Leader;
import java.net.URI;
import org.junit.jupiter.api.Test;

class RecentLeaderTest {
    private static final Leader OLD = new Leader(URI.create("http://127.0.0.1:1"), 1);
    private static final Leader NEW = new Leader(URI.create("http://127.0.0.1:2"), 2);

    private long now;
    private Leader actual = OLD;

    @Test
    void anAnswerIsKeptOnlyBriefly() {
        RecentLeader leader = new RecentLeader(() -> actual, () -> now);
        leader.get();
        actual = NEW;

        now += RecentLeader.KEPT.toNanos() - 1;
        assertThat(leader.get()).isEqualTo(OLD);
        now++;
        assertThat(leader.get()).isEqualTo(NEW);
    }
}
