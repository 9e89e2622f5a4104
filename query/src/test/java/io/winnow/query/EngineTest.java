package io.winnow.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineTest {
    @Test
    void aQueryThatFailsBeforeItsFirstRowSaysWhy() throws IOException {
        try (Engine engine = Engine.open(Budget.NO_FILES, Engine.Watch.NEVER_STOPS)) {
            assertThatThrownBy(() -> engine.select("SELECT (range || 'x')::INTEGER FROM range(3)"))
                    .isInstanceOf(QueryException.class)
                    .hasMessageContaining("Could not convert string '0x'");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin, 2024-03-31T00:30:00Z",
        "Europe/Berlin, 2024-10-26T23:30:00.000001Z",
        "America/Los_Angeles, 2024-11-03T09:30:00Z"
    })
    void aTimeIsTheSameInEveryZoneOfTheJvm(String zone, Instant time) throws IOException {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        try (Engine engine = Engine.open(Budget.NO_FILES, Engine.Watch.NEVER_STOPS);
                ResultRows rows = engine.select("SELECT TIMESTAMPTZ '" + time + "' AS t, [NULL, t]")) {
            assertThat(rows.next()).containsExactly(time, Arrays.asList(null, time));
        } finally {
            TimeZone.setDefault(before);
        }
    }
}
