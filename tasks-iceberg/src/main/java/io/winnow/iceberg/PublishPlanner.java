package io.winnow.iceberg;

import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Subtask;
import io.winnow.table.json.Json;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PartitionState;
import io.winnow.table.state.Publication;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Decides whether the Iceberg table is behind. It is a pure function of what it is given. */
public final class PublishPlanner {
    private PublishPlanner() {}

    /** One subtask with no inputs, since it takes the version that is the latest when it starts. */
    public static Plan plan(LogState state, TableState table, PublishSettings settings, String location) {
        Publication published = state.publication();
        boolean current = isCurrent(state, settings, location);
        Optional<TaskRecord> waiting = state.unfinishedTasks().stream()
                .filter(task -> task.publishes() && task.state() == TaskState.NOT_STARTED)
                .filter(task -> task.table().equals(TableRef.of(table))
                        && !task.origin().deferred())
                .findFirst();
        List<Skip> reasons = table.segmentsInOrder().stream()
                .map(segment -> {
                    if (published != null
                            && (current
                                    || segment.version() <= published.newest().version())) {
                        String why = "The snapshot " + published.newest().tag() + " covers it.";
                        return new Skip(segment.name(), Skip.Standing.COMPACTED, "PUBLISHED", why, null);
                    }
                    String why = waiting.map(TaskRecord::id).orElse("The next run") + " will publish it.";
                    return new Skip(segment.name(), Skip.Standing.AWAITING, "UNPUBLISHED", why, null);
                })
                .toList();
        String why = published == null
                ? "Nothing is published yet."
                : "The table or the settings have changed since "
                        + published.newest().tag() + ".";
        return new Plan(
                current || waiting.isPresent() ? List.of() : List.of(new Subtask(List.of(), Map.of("why", why))),
                List.of(),
                reasons);
    }

    public static boolean isCurrent(LogState state, PublishSettings settings, String location) {
        Publication published = state.publication();
        return published != null && published.basis().equals(basis(state, settings, location));
    }

    /** Most commits, such as a task's own, leave this as it is. */
    static String basis(LogState state, PublishSettings settings, String location) {
        return digest(List.of(
                settings,
                location,
                state.tableSchema().fields(),
                rules(state),
                state.tables().values().stream()
                        .map(table -> List.of(
                                table.config().partitioning(),
                                // A segment that came and went since has still superseded rows.
                                table.partitions().values().stream()
                                        .map(PartitionState::keysChangedAt)
                                        .toList(),
                                table.segments().values().stream()
                                        .map(live -> live.segment().id() + live.rewrittenAt())
                                        .toList()))
                        .toList()));
    }

    /** While this stays the same, a hidden row stays hidden, so a bitmap with as many rows as before is the same. */
    static String rules(LogState state) {
        return digest(state.tables().values().stream()
                .filter(TableState::isUpsert)
                .map(table -> Arrays.asList(
                        table.config().upsert(), table.upkeep().damage().losses()))
                .toList());
    }

    private static String digest(Object value) {
        return UUID.nameUUIDFromBytes(Json.bytes(value)).toString();
    }
}
