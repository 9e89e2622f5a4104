package io.winnow.example.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.TaskSettings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class SortSegmentsTaskTest {
    private static final TableInfo TABLE = TableInfo.builder(
                    "orders",
                    TableType.REALTIME,
                    List.of(Column.of(1, "price", DataType.LONG), Column.of(2, "extras", DataType.JSON)))
            .upsert(List.of("price"), List.of("price"), null)
            .build();

    private final TaskPlugin plugin = new SortSegmentsTask();

    @Test
    void everySegmentIsSortedDroppedOrExplained() {
        Skip claimed = new Skip("claimed", Skip.Standing.AWAITING, "CLAIMED", "Another subtask has it.", null);
        List<Candidate> segments = List.of(
                new Candidate(segment("new", null), OptionalLong.of(10), null),
                new Candidate(segment("otherOrder", "price DESCENDING"), OptionalLong.of(1), null),
                new Candidate(segment("sorted", "price ASCENDING"), OptionalLong.of(1), null),
                new Candidate(segment("emptied", "price ASCENDING"), OptionalLong.of(0), null),
                new Candidate(segment("large", null), OptionalLong.of(11), null),
                new Candidate(segment("uncounted", null), OptionalLong.empty(), null),
                new Candidate(segment("claimed", null), OptionalLong.of(0), claimed));
        TaskSettings settings = settings(Map.of("sortColumn", "price", "maxRowsToSort", "10"));

        Plan plan = plugin.generator().plan(new PlanRequest(TABLE, segments, settings, Instant.EPOCH));

        assertThat(plan.subtasks()).map(Subtask::inputs).containsExactly(List.of("new"), List.of("otherOrder"));
        assertThat(plan.drop()).containsExactly("emptied");
        assertThat(plan.skipped())
                .extracting(Skip::segment, Skip::code)
                .containsExactly(
                        tuple("uncounted", "VALID_ROWS_UNKNOWN"),
                        tuple("claimed", "CLAIMED"),
                        tuple("sorted", "SORTED"),
                        tuple("large", "TOO_MANY_ROWS"));
    }

    @Test
    void refusesAColumnThatItCannotSortBy() {
        assertThatThrownBy(() -> plugin.validate(TABLE, settings(Map.of("sortColumn", "extras"))))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining("expected one of [price]");
        assertThatThrownBy(() -> plugin.validate(TABLE, settings(Map.of()))).hasMessage("sortColumn must be set");
    }

    private TaskSettings settings(Map<String, String> given) {
        return TaskSettings.parse(plugin.settings(), given);
    }

    private static SegmentInfo segment(String name, String mark) {
        return new SegmentInfo(
                name, 0, 20, 1_000, 1, Instant.EPOCH, null, mark == null ? Map.of() : Map.of(SortSettings.MARK, mark));
    }
}
