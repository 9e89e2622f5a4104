package io.winnow.controller.task;

import static java.util.Objects.requireNonNull;

import io.winnow.controller.catalog.Tables;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.config.TableName;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One generator run: plan, drop what the last run emptied, and record the new subtasks. */
public final class Launcher {
    private static final Logger LOG = LoggerFactory.getLogger(Launcher.class);

    /** Pinot's names for what started a run. */
    public enum Trigger {
        CRON_TRIGGER,
        MANUAL_TRIGGER
    }

    private final Planner planner;
    private final Clock clock;
    private final Map<String, Object> locks = new ConcurrentHashMap<>();

    public Launcher(Planner planner, Clock clock) {
        this.planner = planner;
        this.clock = clock;
    }

    /**
     * Runs on one name take turns. The commit would refuse a second claim anyway; waiting spares the refusal.
     *
     * @return the new task's id, if there was work
     */
    public Optional<String> launch(TableLog log, TableName name, String taskType, Trigger trigger) {
        synchronized (locks.computeIfAbsent(log.name(), absent -> new Object())) {
            // Until the task is on record, only this pin keeps the floor from passing the version that it plans at.
            try (Pin pin = log.pin()) {
                LogState state = pin.state();
                TableState table = Tables.one(state, name.toString(), null);
                Planner.Planned planned = planner.plan(state, table, taskType);
                Plan plan = planned.plan();
                log.commit(DropSegments.emptied(TableRef.of(table), plan.drop()));
                Optional<TaskRecord> task = plan.subtasks().isEmpty()
                        ? Optional.empty()
                        : Optional.of(task(state, table, taskType, trigger, plan));
                task.ifPresent(record -> log.commit(TaskSteps.record(record)));
                LOG.info(
                        "{} on {}: {} subtasks{}, {} segments dropped, left alone {}{}",
                        taskType,
                        name,
                        plan.subtasks().size(),
                        task.map(record -> " in " + record.id()).orElse(""),
                        plan.drop().size(),
                        plan.skipped().stream()
                                .collect(Collectors.groupingBy(Skip::code, TreeMap::new, Collectors.counting())),
                        planned.problems().isEmpty() ? "" : ". " + String.join(" ", planned.problems()));
                return task.map(TaskRecord::id);
            }
        }
    }

    private TaskRecord task(LogState state, TableState table, String taskType, Trigger trigger, Plan plan) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        List<SubtaskRecord> subtasks = plan.subtasks().stream()
                .map(subtask -> new SubtaskRecord(
                        table.segment(subtask.inputs().get(0)).segment().partition(),
                        subtask.inputs(),
                        subtask.parameters(),
                        SubtaskStatus.WAITING))
                .toList();
        return new TaskRecord(
                "Task_" + taskType + "_" + UUID.randomUUID() + "_" + now.toEpochMilli(),
                taskType,
                TableRef.of(table),
                trigger.name(),
                now,
                state.version(),
                requireNonNull(table.config().tasks().get(taskType)),
                subtasks);
    }
}
