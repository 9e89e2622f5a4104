package io.winnow.cluster.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ReadRateTest {
    private final AtomicLong nanos = new AtomicLong(-5);
    private final ReadRate rate = new ReadRate(1_000, nanos::get);

    @Test
    void readersQueueBehindEachOther() {
        assertThat(Duration.ofNanos(rate.book(500))).hasMillis(500);
        assertThat(Duration.ofNanos(rate.book(250))).hasMillis(750);
        nanos.addAndGet(Duration.ofMillis(700).toNanos());
        assertThat(Duration.ofNanos(rate.book(100))).hasMillis(150);
    }

    @Test
    void idleTimeBuysNoBurst() {
        nanos.addAndGet(Duration.ofHours(1).toNanos());
        assertThat(Duration.ofNanos(rate.book(2_000))).hasSeconds(2);
    }
}
