package io.winnow.cluster.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ScrapeTest {
    private final Scrape scrape = new Scrape();

    @Test
    void aMetricIsOneBlockWithEscapedLabelsAndPlainNumbers() {
        Metric bytes = Metric.counter("bytes_total", "Bytes.");
        scrape.add(bytes, Labels.of("table", "a\"b\\c\n").with("id", 1), Long.MAX_VALUE);
        scrape.addSeconds(Metric.gauge("age_seconds", "Age."), Labels.NONE, Duration.ofMillis(1_500));
        scrape.add(bytes, Labels.NONE, 2);
        scrape.add(bytes, Labels.NONE, 3);

        assertThat(scrape.text()).isEqualTo("""
                # HELP age_seconds Age.
                # TYPE age_seconds gauge
                age_seconds 1.500
                # HELP bytes_total Bytes.
                # TYPE bytes_total counter
                bytes_total 5
                bytes_total{id="1",table="a\\"b\\\\c\\n"} 9223372036854775807
                """);
    }

    @Test
    void aTimerCountsEverythingAndRanksTheLatest() {
        Timings timings = new Timings("took", "Runs.");
        LongStream.rangeClosed(1, 1_256).forEach(millis -> timings.add(Labels.NONE, Duration.ofMillis(millis)));

        timings.report(scrape);

        assertThat(scrape.text().lines())
                .contains(
                        "took_Count 1256",
                        "took_Min 1001",
                        "took_50thPercentile 1128",
                        "took_99thPercentile 1254",
                        "took_Max 1256",
                        "took_Mean 1128");
    }
}
