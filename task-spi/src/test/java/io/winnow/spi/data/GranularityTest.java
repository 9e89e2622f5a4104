package io.winnow.spi.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GranularityTest {
    @ParameterizedTest
    @CsvSource({
        "hour,    2024-02-29T13:45:10Z, 2024-02-29T13:00:00Z, 2024-02-29T14:00:00Z, PT1H",
        "12h,     2024-02-29T12:00:00Z, 2024-02-29T12:00:00Z, 2024-03-01T00:00:00Z, PT12H",
        "24h,     1969-12-31T23:59:59.999999Z, 1969-12-31T00:00:00Z, 1970-01-01T00:00:00Z, P1D",
        "WEEK,    2024-02-29T13:45:10Z, 2024-02-26T00:00:00Z, 2024-03-04T00:00:00Z, P1W",
        "7d,      2024-03-01T13:45:10Z, 2024-02-29T00:00:00Z, 2024-03-07T00:00:00Z, P7D",
        "P1M,     2024-02-29T13:45:10Z, 2024-02-01T00:00:00Z, 2024-03-01T00:00:00Z, P1M",
        "QUARTER, 1969-11-15T00:00:00Z, 1969-10-01T00:00:00Z, 1970-01-01T00:00:00Z, P3M",
        "P12M,    2024-12-31T23:59:59Z, 2024-01-01T00:00:00Z, 2025-01-01T00:00:00Z, P1Y"
    })
    void aTimeLiesInOneBucket(String text, Instant time, Instant start, Instant end, String canonical) {
        Granularity granularity = Granularity.parse(text);

        assertThat(granularity.start(time)).isEqualTo(start);
        assertThat(granularity.end(time)).isEqualTo(end);
        assertThat(granularity).hasToString(canonical).isEqualTo(Granularity.parse(canonical));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "P", "0s", "-1h", "1M", "P1M2D", "fortnight", "P1001Y", "P99999999999W", "PT0.0001S"})
    void otherTextIsRefusedWithWhatIsExpected(String text) {
        assertThatThrownBy(() -> Granularity.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("expected MINUTE");
    }
}
