package io.winnow.controller.task;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GatheringTest {
    private static final long WINDOW = Gathering.WINDOW.toNanos();

    private long now;
    private final Gathering gathering = new Gathering(() -> now);

    @Test
    void aPassWaitsUntilTheLastFreshAttemptHasEnded() {
        gathering.began("a");
        gathering.began("b");
        gathering.ended("a");
        assertThat(gathering.nanosLeft(now)).isEqualTo(WINDOW);

        gathering.ended("b");
        assertThat(gathering.nanosLeft(now)).isZero();
    }

    @Test
    void aLongAttemptHoldsNothingBack() {
        gathering.began("a");
        now += WINDOW - 1;
        assertThat(gathering.nanosLeft(now)).isOne();

        now++;
        assertThat(gathering.nanosLeft(now)).isZero();
    }

    @Test
    void newAttemptsCannotHoldAPassBackForEver() {
        long due = now;
        now += WINDOW;
        gathering.began("a");

        assertThat(gathering.nanosLeft(due)).isZero();
    }
}
