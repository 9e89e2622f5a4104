package io.winnow.controller.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.LogState;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AlarmTest {
    private static final String TYPE = "Merge";
    private static final Instant START = Instant.parse("2026-03-01T10:00:00Z");
    private static final Schema SCHEMA = SchemaParser.parse(json("""
            {"schemaName": "t", "dimensionFieldSpecs": [{"name": "id", "dataType": "STRING"}]}"""), null).value();

    private final Alarm alarm =
            new Alarm(Map.of("continuous", "true"), new Triggers(true, false, null, Clock.systemUTC()), START);
    private TableState table = TableState.empty(
            "id",
            0,
            TableConfigParser.parse(json("{\"tableName\": \"t\", \"tableType\": \"OFFLINE\"}"), SCHEMA)
                    .value(),
            START);

    @Test
    void aSmallTableIsPlannedOnThePassAfterEachAppend() {
        append(10);
        assertThat(isDueAfter(0)).isTrue();
        assertThat(isDueAfter(200)).isFalse();

        append(1);
        assertThat(isDueAfter(400)).isTrue();
    }

    @Test
    void aLargeTablePausesAfterAPlanWithoutWorkButFollowsUpItsOwnTasks() {
        append(4_000);
        assertThat(isDueAfter(0)).isTrue();

        append(1);
        assertThat(isDueAfter(900)).isFalse();
        assertThat(isDueAfter(1_100)).isTrue();

        // A task was recorded, and ended before the next pass.
        table = table.withUpkeep(upkeep ->
                upkeep.with(TYPE, control -> control.requested(new RunMark(0, START.plusMillis(1_100)))));
        append(1);
        assertThat(isDueAfter(1_300)).isTrue();
    }

    private boolean isDueAfter(long millis) {
        return alarm.takeContinuousTurn(LogState.empty("t-1"), table, TYPE, START.plusMillis(millis));
    }

    private void append(int count) {
        int first = table.segments().size();
        table = table.withAdded(
                first + 1,
                IntStream.range(first, first + count)
                        .mapToObj(n -> new Segment("id" + n, "s" + n, 0, 0, n, 1, 1, 7, "f", null, 1, START, Map.of()))
                        .toList());
    }

    private static JsonNode json(String text) {
        return ConfigJson.read(text.getBytes(UTF_8), ErrorCode.INVALID_REQUEST);
    }
}
