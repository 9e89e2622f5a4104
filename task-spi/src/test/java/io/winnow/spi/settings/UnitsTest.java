package io.winnow.spi.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
    @ParameterizedTest
    @CsvSource({
        "2d, PT48H",
        "1d12h, PT36H",
        "0d, PT0S",
        "-1s, PT-1S",
        "'', PT0S",
        "1M, PT1M",
        "1D2H3M4S, PT26H3M4S",
        "90m, PT1H30M",
        "1d1s, PT24H1S"
    })
    void readsAPeriod(String text, Duration expected) {
        assertThat(Units.parsePeriod(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1w",
                "500ms",
                "1.5h",
                "60",
                "0",
                "30m1h",
                "1d 12h",
                " 2d",
                "2d ",
                "2 d",
                "-",
                "d",
                "1d1d",
                "99999999999999999999d"
            })
    void refusesOtherPeriodsWithAnExample(String text) {
        assertThatThrownBy(() -> Units.parsePeriod(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("such as 2d");
    }

    @ParameterizedTest
    @CsvSource({
        "200MB, 209715200",
        "200M, 209715200",
        "200mb, 209715200",
        "4096, 4096",
        "12B, 12",
        "0, 0",
        "1k, 1024",
        "1.5G, 1610612736",
        "1T, 1099511627776",
        "1PB, 1125899906842624",
        "0.9999K, 1023",
        "1.9, 1",
        "9223372036854775807, 9223372036854775807"
    })
    void readsASizeInPowersOf1024AndTruncates(String text, long bytes) {
        assertThat(Units.parseSize(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "200MiB",
                "200 MB",
                " 200MB",
                "",
                "MB",
                "-1M",
                "1E",
                "1e3",
                "1KM",
                "1,5G",
                "8192P",
                "9223372036854775808"
            })
    void refusesOtherSizesWithAnExample(String text) {
        assertThatThrownBy(() -> Units.parseSize(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("such as 200MB");
    }
}
