package io.winnow.table.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.config.FlushThresholds.Measure;
import io.winnow.table.error.ErrorCode;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlushThresholdsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            '',                                             SERVER_ROWS,   5000000,   21600000
            threshold.rows=1000 threshold.time=1d12h,       SERVER_ROWS,   1000,      129600000
            threshold.size=1000 threshold.time=90000,       SERVER_ROWS,   1000,      90000
            threshold.size.llc=7 threshold.time.llc=5m,     SERVER_ROWS,   7,         300000
            threshold.segment.rows=300,                     SEGMENT_ROWS,  300,       21600000
            threshold.rows=0 threshold.segment.rows=300,    SEGMENT_ROWS,  300,       21600000
            threshold.rows=0,                               SEGMENT_BYTES, 209715200, 21600000
            threshold.segment.size=1.5K,                    SEGMENT_BYTES, 1536,      21600000
            threshold.size=0 desired.size=50M,              SEGMENT_BYTES, 52428800,  21600000
            """)
    void theyMeanWhatTheyDoInPinot(String settings, Measure measure, long limit, long timeMs) {
        Parsed<FlushThresholds> parsed = parse(settings);

        assertThat(parsed.value()).isEqualTo(new FlushThresholds(measure, limit, timeMs));
        assertThat(parsed.warnings()).isEmpty();
        assertThat(parsed.unrecognizedProperties()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            threshold.rows=9 threshold.size=5,                  threshold.size
            threshold.rows=9 threshold.segment.rows=5,          threshold.segment.rows
            threshold.rows=9 desired.size=5M,                   desired.size
            threshold.segment.rows=9 threshold.segment.size=5M, threshold.segment.size
            threshold.rows=9 autotune.initialRows=5,            autotune.initialRows
            threshold.rows=9 threshold.variance.fraction=0.1,   threshold.variance.fraction
            """)
    void aSettingWithNoEffectIsReported(String settings, String loser) {
        Parsed<FlushThresholds> parsed = parse(settings);

        assertThat(parsed.value().limit()).isEqualTo(9);
        assertThat(parsed.warnings())
                .singleElement()
                .asString()
                .startsWith("realtime.segment.flush." + loser + " is kept but has no effect");
    }

    @Test
    void aMisspeltKeyIsUnrecognized() {
        assertThat(parse("threshold.row=9").unrecognizedProperties())
                .containsOnlyKeys("/realtime.segment.flush.threshold.row");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            threshold.rows,         -1,                   a whole number
            threshold.size,         200M,                 a whole number
            threshold.segment.size, big,                  a size
            threshold.time,         0,                    a period
            threshold.time,         -6h,                  a period
            threshold.time,         soon,                 a period
            threshold.time,         99999999999999999999, a period
            """)
    void aBadValueIsRefusedByName(String key, String value, String expected) {
        Configs.assertRefused(() -> parse(key + "=" + value), ErrorCode.INVALID_TABLE_CONFIG, key, value, expected);
    }

    private static Parsed<FlushThresholds> parse(String settings) {
        String json = Arrays.stream(settings.split(" "))
                .filter(setting -> !setting.isEmpty())
                .map(setting -> "'realtime.segment.flush." + setting.replace("=", "':'") + "'")
                .collect(Collectors.joining(",", "{", "}"));
        Section stream = Section.root(Configs.json(json), ErrorCode.INVALID_TABLE_CONFIG);
        return stream.finish(FlushThresholds.parse(stream));
    }
}
