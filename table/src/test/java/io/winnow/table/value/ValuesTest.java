package io.winnow.table.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.winnow.spi.data.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT         | -2147483648                           | Integer    | -2147483648
            INT         | 3.0                                   | Integer    | 3
            INT         | 1e3                                   | Integer    | 1000
            INT         | ' +7 '                                | Integer    | 7
            INT         | 0e999999999                           | Integer    | 0
            LONG        | 9223372036854775807                   | Long       | 9223372036854775807
            LONG        | -9223372036854775808                  | Long       | -9223372036854775808
            LONG        | 9007199254740993.0                    | Long       | 9007199254740993
            FLOAT       | 3.4028235e38                          | Float      | 3.4028235E38
            FLOAT       | 1.00000017881393421514957253748434595 | Float      | 1.0000001
            FLOAT       | NaN                                   | Float      | NaN
            FLOAT       | -0.0                                  | Float      | -0.0
            DOUBLE      | -0.0                                  | Double     | -0.0
            DOUBLE      | 0e5                                   | Double     | 0.0
            DOUBLE      | 2e23                                  | Double     | 2.0E23
            DOUBLE      | Infinity                              | Double     | Infinity
            DOUBLE      | -inf                                  | Double     | -Infinity
            BIG_DECIMAL | 1.5                                   | BigDecimal | 1.50
            BIG_DECIMAL | -1.2300000                            | BigDecimal | -1.23
            BIG_DECIMAL | 9e35                                  | BigDecimal | 900000000000000000000000000000000000.00
            BOOLEAN     | TrUe                                  | Boolean    | true
            BOOLEAN     | 1                                     | Boolean    | true
            BOOLEAN     | 0                                     | Boolean    | false
            TIMESTAMP   | 2024-02-29                            | Instant    | 2024-02-29T00:00:00Z
            TIMESTAMP   | 2024-02-29T10:15                      | Instant    | 2024-02-29T10:15:00Z
            TIMESTAMP   | 2024-02-29 10:15:30.5                 | Instant    | 2024-02-29T10:15:30.500Z
            TIMESTAMP   | 2024-02-29T10:15:30+05:30             | Instant    | 2024-02-29T04:45:30Z
            TIMESTAMP   | 2024-02-29 10:15:30-08                | Instant    | 2024-02-29T18:15:30Z
            TIMESTAMP   | 1969-12-31T23:59:59.9999999999Z       | Instant    | 1969-12-31T23:59:59.999999Z
            TIMESTAMP   | 1700000000123                         | Instant    | 2023-11-14T22:13:20.123Z
            TIMESTAMP   | 1.7000000001234567e12                 | Instant    | 2023-11-14T22:13:20.123456Z
            TIMESTAMP   | -1                                    | Instant    | 1969-12-31T23:59:59.999Z
            STRING      | ' é😀 '                               | String     | ' é😀 '
            STRING      | ''                                    | String     | ''
            JSON        | ' {"b": 1.10, "a":[]} '               | String     | ' {"b": 1.10, "a":[]} '
            JSON        | null                                  | String     | null
            BYTES       | 0AfF                                  | Bytes      | 0aff
            BYTES       | ''                                    | Bytes      | ''
            UUID        | 123E4567-e89b-12d3-a456-426614174000  | UUID       | 123e4567-e89b-12d3-a456-426614174000
            """)
    void readsAndWritesBack(DataType type, String text, String javaClass, String written) {
        Object value = Values.fromText(type, 2, text);

        assertThat(value.getClass().getSimpleName()).isEqualTo(javaClass);
        assertThat(Values.toText(value)).isEqualTo(written);
        assertThat(Values.fromText(type, 2, written)).isEqualTo(value);
    }

    @ParameterizedTest
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @CsvSource(delimiter = '|', textBlock = """
            INT         | 1.5                       | a whole number
            INT         | 2147483648                | a whole number
            INT         | ''                        | a whole number
            INT         | -                         | a whole number
            INT         | ١٢                        | a whole number
            INT         | 1e999999999               | a whole number
            LONG        | 1e-999999999              | a whole number
            LONG        | 100e2147483647            | a whole number
            LONG        | 9223372036854775808       | a whole number
            LONG        | NaN                       | a whole number
            FLOAT       | 3.5e38                    | a number that fits a FLOAT
            FLOAT       | 1e-60                     | a number that fits a FLOAT
            FLOAT       | 1f                        | a number that fits a FLOAT
            DOUBLE      | 0x1p3                     | a number that fits a DOUBLE
            DOUBLE      | 1e999999999999            | a number that fits a DOUBLE
            DOUBLE      | 1.2.3                     | a number that fits a DOUBLE
            DOUBLE      | ''                        | a number that fits a DOUBLE
            BIG_DECIMAL | 1.234                     | a number with at most 36 digits before the point and 2 after
            BIG_DECIMAL | 1e36                      | a number with at most 36 digits
            BIG_DECIMAL | 1e999999999               | a number with at most 36 digits
            BOOLEAN     | yes                       | true, false, 1 or 0
            TIMESTAMP   | 2023-02-29                | a timestamp
            TIMESTAMP   | 2024-01-01T25:00:00Z      | a timestamp
            TIMESTAMP   | 2024-01-01T10:00:00+25:00 | a timestamp
            TIMESTAMP   | 01/02/2024                | a timestamp
            TIMESTAMP   | 9223372036854776          | a timestamp
            TIMESTAMP   | 1e-999999999              | a timestamp
            JSON        | ''                        | one valid JSON value
            JSON        | {"a":1                    | one valid JSON value
            JSON        | {} {}                     | one valid JSON value
            JSON        | '"open'                   | one valid JSON value
            JSON        | ["\\q"]                   | one valid JSON value
            JSON        | word                      | one valid JSON value
            BYTES       | abc                       | pairs of hex digits
            BYTES       | zz                        | pairs of hex digits
            UUID        | 1-2-3-4-5                 | a UUID
            """)
    void refusesWhatTheTypeCannotHold(DataType type, String text, String expected) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Values.fromText(type, 2, text))
                .withMessageStartingWith("expected " + expected);
    }

    @Test
    void refusesUnpairedSurrogates() {
        for (String text : List.of("\"a\ud83d\"", "\"\ude00\ud83d\"")) {
            for (DataType type : List.of(DataType.STRING, DataType.JSON)) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> Values.fromText(type, 0, text))
                        .withMessageContaining("unpaired surrogate");
            }
        }
    }

    @Test
    void zeroFitsADecimalWithNoWholeDigits() {
        assertThat(Values.fromText(DataType.BIG_DECIMAL, 38, "0")).isEqualTo(BigDecimal.valueOf(0, 38));
    }

    @Property(seed = "1", tries = 500)
    void everyBitPatternSurvivesText(@ForAll long bits) {
        long spread = bits * 0x9e3779b97f4a7c15L;
        Map.of(
                        DataType.LONG, bits,
                        DataType.DOUBLE, Double.longBitsToDouble(spread),
                        DataType.FLOAT, Float.intBitsToFloat((int) spread),
                        DataType.BIG_DECIMAL, BigDecimal.valueOf(bits, 18),
                        DataType.TIMESTAMP, Instant.EPOCH.plus(bits, ChronoUnit.MICROS))
                .forEach((type, value) -> assertThat(Values.fromText(type, 18, Values.toText(value)))
                        .isEqualTo(value));
    }

    @Test
    void onlyTrueAndOneMarkADelete() {
        assertThat(List.<Object>of(true, "TRUE", "1", 1, 1L, 1.0, new BigDecimal("1.00")))
                .allMatch(Values::isTrue);
        assertThat(Arrays.<Object>asList(null, false, "yes", "1.0", "", 0, 2, -1L, Double.NaN))
                .noneMatch(Values::isTrue);
    }
}
