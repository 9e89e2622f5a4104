package io.winnow.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EngineTest {
    @Test
    void aQueryThatFailsBeforeItsFirstRowSaysWhy() throws IOException {
        try (Engine engine = Engine.open(Budget.NO_FILES, Engine.Watch.NEVER_STOPS)) {
            assertThatThrownBy(() -> engine.select("SELECT (range || 'x')::INTEGER FROM range(3)"))
                    .isInstanceOf(QueryException.class)
                    .hasMessageContaining("Could not convert string '0x'");
        }
    }

    @Test
    void aQueryThatFailsAfterManyRowsDoesNotSeemToEnd() throws IOException {
        try (Engine engine = Engine.open(Budget.NO_FILES, Engine.Watch.NEVER_STOPS);
                ResultRows rows = engine.selectMany(
                        "SELECT CASE WHEN range < 200000 THEN repeat('x', 200) ELSE error('late') END FROM range(200001)")) {
            assertThatThrownBy(() -> rest(rows)).hasMessageContaining("late");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT (range * 7 % 5003)::VARCHAR AS s, range AS s FROM range(5000) ORDER BY 1 DESC; -- it's all",
                "SELECT (range % 3000)::VARCHAR AS k, count(*) FROM range(5000) GROUP BY k ORDER BY min(-range)",
                "SELECT unnest(['', NULL, 'a' || chr(0) || '\\x00', chr(128512)]), NULL, '\\xff'::BLOB, '1'::JSON::VARCHAR",
                "SELECT 'a' WHERE false"
            })
    void stringsThatAreFetchedAsBytesKeepTheirValuesNamesAndOrder(String sql) throws IOException {
        try (Engine engine = Engine.open(Budget.NO_FILES, Engine.Watch.NEVER_STOPS)) {
            assertThat(rest(engine.selectMany(sql))).isEqualTo(rest(engine.select(sql)));
        }
    }

    /** The names, and then each row. */
    private static List<List<?>> rest(ResultRows rows) throws IOException {
        List<List<?>> all = new ArrayList<>(List.of(rows.names()));
        for (Object[] row = rows.next(); row != null; row = rows.next()) {
            all.add(Arrays.asList(row));
        }
        return all;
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
