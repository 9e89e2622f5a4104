package io.winnow.controller.task;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GatheringTest {
    private long now;
    private final Gathering gathering = new Gathering(() -> now);

    @Test
    void aPassWaitsFromTheFirstShortAttemptsEndUntilTheLast() {
        gathering.began("a");
        gathering.began("b");
        assertThat(gathering.nanosLeft(now)).isZero();

        gathering.ended("a");
        assertThat(gathering.nanosLeft(now)).isEqualTo(Gathering.LULL.toNanos());

        gathering.ended("b");
        assertThat(gathering.nanosLeft(now)).isZero();
    }

    @Test
    void aLullEndsTheWait() {
        gathering.began("a");
        gathering.began("b");
        gathering.ended("a");
        now += Gathering.LULL.toNanos();

        assertThat(gathering.nanosLeft(now)).isZero();
    }

    @Test
    void aLongAttemptHoldsNothingBack() {
        gathering.began("long");
        now += Gathering.SHORT.toNanos();
        gathering.began("b");
        gathering.ended("long");

        assertThat(gathering.nanosLeft(now)).isZero();
    }

    @Test
    void shortAttemptsCannotHoldAPassBackForEver() {
        long due = now;
        now += Gathering.LONGEST_HOLD.toNanos();
        gathering.began("a");
        gathering.began("b");
        gathering.ended("a");

        assertThat(gathering.nanosLeft(due)).isZero();
    }
}
