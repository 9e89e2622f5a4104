package io.winnow.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasurementTest {
    @ParameterizedTest
    @CsvSource({
        "a b c, c a b,",
        "a b c, a c, this row is gone: b",
        "a b c, a b, this row is gone: c",
        "a b, a b c, this row is new: c",
        "a b, a a b, this row is new: a",
        "a c, a b, this row is new: b"
    })
    void namesTheFirstRowThatChanged(String before, String after, String change) {
        assertThat(showing(after).firstChangeSince(showing(before)).orElse(null))
                .isEqualTo(change);
    }

    private static Measurement showing(String rows) {
        return new Measurement(0, 0, 0, List.of(rows.split(" ")));
    }
}
