package io.winnow.controller.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SampleTest {
    @Test
    void anUnchangedTableKeepsOnlyTheEndsOfItsFlatLineForADay() {
        List<Sample> series = List.of();
        for (int hour = 0; hour <= 30; hour++) {
            series = sample(hour * 3600, 7).after(series);
        }
        assertThat(series).containsExactly(sample(6 * 3600, 7), sample(30 * 3600, 7));
    }

    @Test
    void aBusyTableLosesOldDetailAndKeepsItsSpan() {
        List<Sample> series = List.of();
        for (int second = 0; second < 5_000; second++) {
            series = sample(second, second).after(series);
        }
        assertThat(series)
                .hasSizeBetween(Sample.MOST_KEPT / 2, Sample.MOST_KEPT)
                .startsWith(sample(0, 0))
                .endsWith(sample(4_998, 4_998), sample(4_999, 4_999));
    }

    private static Sample sample(int second, int segments) {
        return new Sample(Instant.ofEpochSecond(second), segments, segments, 100, 0L);
    }
}
