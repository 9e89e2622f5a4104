package io.winnow.controller.task;

import static java.util.Objects.requireNonNullElse;

import io.winnow.cluster.helix.Minions;
import io.winnow.cluster.metrics.Tally;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.files.FileTasks;
import io.winnow.controller.policy.Admission;
import io.winnow.controller.policy.Backlog;
import io.winnow.controller.policy.CommitTrigger;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.policy.TaskPolicy;
import io.winnow.spi.plan.Plan;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.ControlSteps;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.commit.RescaleSteps;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.config.FileSources;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.secret.Secrets;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.Publication;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskControl;
import io.winnow.table.state.TaskOrigin;
import io.winnow.table.state.TaskRecord;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** One generator run, whatever triggered it: plan, drop what earlier tasks emptied, and record the new subtasks. */
public final class Launcher {
    private static final int MAX_WAITING_TASKS = 8;

    private final Planner planner;
    private final Supplier<List<Minions.Live>> minions;
    private final Runnable onNewTask;
    private final Clock clock;
    private final GeneratorRuns runs = new GeneratorRuns();
    private final RunMeters meters = new RunMeters(new Tally());
    private final Map<String, Object> locks = new ConcurrentHashMap<>();
    private final RunLogger logger = new RunLogger();

    public Launcher(Planner planner, Supplier<List<Minions.Live>> minions, Runnable onNewTask, Clock clock) {
        this.planner = planner;
        this.minions = minions;
        this.onNewTask = onNewTask;
        this.clock = clock;
    }

    public GeneratorRuns runs() {
        return runs;
    }

    public RunMeters meters() {
        return meters;
    }

    /** Runs on one name take turns. The commit would refuse a second claim anyway; waiting spares the refusal. */
    public Run.Result launch(Catalog catalog, Run run) {
        TableLog log = catalog.log(run.table().toString());
        meters.began(run);
        synchronized (lockOf(log)) {
            try {
                return generate(log, catalog.controls(), run);
            } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
                WinnowException failure = e instanceof WinnowException known
                        ? known
                        : new WinnowException(
                                ErrorCode.PLUGIN_FAULT, "The generator of " + run.taskType() + " failed: " + e, e);
                runs.failed(run.key(), clock.instant(), failure.getMessage());
                logger.failed(run, failure, e);
                throw failure;
            }
        }
    }

    /** A pending rescale keeps all other work from its table, so it is not left to wait for a trigger. */
    public void followUpRescales(Catalog catalog) {
        catalog.forEachLog("follow up the rescale of", log -> {
            if (log.state().tables().values().stream()
                    .anyMatch(table -> table.upkeep().rescale() != null)) {
                followUpRescales(catalog, log);
            }
        });
    }

    /** Under the lock of runs, so that it cannot announce again what a run has just called off. */
    private void followUpRescales(Catalog catalog, TableLog log) {
        synchronized (lockOf(log)) {
            LogState state = log.state();
            for (TableState table : state.tables().values()) {
                PendingRescale pending = table.upkeep().rescale();
                if (pending != null && RescaleSteps.needsAnotherRun(state, table, pending)) {
                    launch(
                            catalog,
                            new Run(
                                    table.name(),
                                    pending.taskType(),
                                    Run.Trigger.CONTINUOUS_TRIGGER,
                                    pending.overrides(),
                                    null));
                }
            }
        }
    }

    /** Why waiting will not get a task a slot. Unlike the dispatcher's account, it is never a pass behind. */
    public Optional<String> whyBlocked(Catalog catalog, TaskRecord task) {
        LogState state = catalog.log(task.table().name().toString()).state();
        if (task.state().isFinal() || state.find(task.table()).isEmpty()) {
            return Optional.empty();
        }
        TaskPolicy policy = TaskPolicy.of(state, task, catalog.controls());
        boolean underWay = task.unfinished().stream()
                .anyMatch(index -> task.subtasks().get(index).status().dispatch() != null);
        return policy.blocked()
                .or(() -> underWay || task.publishes()
                        ? Optional.empty()
                        : Admission.whyNoMinion(minions.get(), task.taskType(), policy.tag()));
    }

    /** Phase two alone. Returns false if it could not be done in full now. */
    boolean dropEmptied(Catalog catalog, TableName name, String taskType) {
        TableLog log = catalog.log(name.toString());
        synchronized (lockOf(log)) {
            LogState state = log.state();
            TableState table = Tables.one(state, name.toString(), null);
            if (TaskPolicy.of(table, taskType, Map.of(), catalog.controls())
                    .blocked()
                    .isPresent()) {
                return false;
            }
            Planner.Planned planned = planner.plan(
                    state,
                    table,
                    taskType,
                    TaskConfigs.of(catalog.controls()).overlay(table.config(), taskType, Map.of()));
            log.commit(DropSegments.emptied(TableRef.of(table), planned.plan().drop()));
            return planned.problems().isEmpty();
        }
    }

    private Object lockOf(TableLog log) {
        return locks.computeIfAbsent(log.name(), absent -> new Object());
    }

    private Run.Result generate(TableLog log, ClusterControls controls, Run run) {
        LogState state = log.state();
        TableState table = Tables.one(state, run.table().toString(), null);
        TaskPolicy policy = TaskPolicy.of(table, run.taskType(), run.overrides(), controls);
        Map<String, String> given = TaskConfigs.of(controls).overlay(table.config(), run.taskType(), run.overrides());
        Optional<CommitTrigger> counting = CommitTrigger.of(CommonSettings.parse(given));
        RunMark mark = new RunMark(table.upkeep().appends(), clock.instant().truncatedTo(ChronoUnit.MILLIS));
        TaskControl control = table.upkeep().control(run.taskType());
        // Another writer may have answered the same trigger while this one waited its turn.
        boolean answered = run.trigger() == Run.Trigger.COMMIT_TRIGGER
                && counting.filter(trigger -> trigger.isDue(mark.appends(), control, mark.at()))
                        .isEmpty();
        Optional<String> stalled = run.isBackgroundFold()
                ? policy.blocked().or(() -> Admission.whyNoMinion(minions.get(), run.taskType(), policy.tag()))
                : Optional.empty();
        if (stalled.isPresent()) {
            state = releaseFolds(log, TableRef.of(table), stalled.get());
            table = Tables.one(state, run.table().toString(), null);
        }
        if (policy.blocked().isPresent() || answered) {
            return new Run.Result(Optional.empty(), null, policy.blocked(), Set.of());
        }
        Planner.Planned planned = planner.plan(state, table, run.taskType(), given);
        if (announcesRescale(log, table, run, planned.plan())) {
            // Only a plan made after the announcement has every append that was not divided.
            state = log.state();
            table = Tables.one(state, run.table().toString(), null);
            planned = planner.plan(state, table, run.taskType(), given);
        }
        requireWholeIfAdHoc(run, given, planned);
        Plan plan = planned.plan();
        log.commit(DropSegments.emptied(TableRef.of(table), plan.drop()));
        Optional<String> held = stalled.isPresent() ? stalled : whyCrowded(state, table, run);
        Run.Result result = new Run.Result(Optional.empty(), plan, held, planned.problems());
        if (!plan.subtasks().isEmpty() && held.isEmpty()) {
            TaskRecord task = task(state, table, run, given, mark, plan);
            log.commit(TaskSteps.record(task));
            meters.recorded(run, task.subtasks().size());
            onNewTask.run();
            result = new Run.Result(
                    Optional.of(task.id()),
                    plan,
                    task.origin().deferred() || task.publishes()
                            ? Optional.empty()
                            : Admission.whyNoMinion(minions.get(), run.taskType(), policy.tag()),
                    planned.problems());
        } else if (run.trigger() == Run.Trigger.COMMIT_TRIGGER
                && !run.isBackgroundFold()
                && plan.subtasks().isEmpty()
                && planned.problems().isEmpty()) {
            // With counts unknown, "no work" is no answer, and the trigger stays due.
            log.commit(new ControlSteps(TableRef.of(table), run.taskType()).markIdleRun(mark));
        }
        runs.succeeded(run.key(), mark.at(), Backlog.of(plan, planned.candidates()), plan.watermarks());
        logger.succeeded(run, result, planned, stalled);
        return result;
    }

    /** Folds that cannot run must not keep their claims, or they would keep other tasks from those segments for ever. */
    private static LogState releaseFolds(TableLog log, TableRef table, String why) {
        return log.commit((state, now) -> state.unfinishedTasks().stream()
                        .filter(task -> Folds.isFold(task.taskType())
                                && task.table().equals(table)
                                && task.origin().overrides().isEmpty())
                        .flatMap(task -> TaskSteps.cancel(task.id(), why).decide(state, now).stream())
                        .toList())
                .state();
    }

    private static void requireWholeIfAdHoc(Run run, Map<String, String> given, Planner.Planned planned) {
        if (run.trigger() == Run.Trigger.ADHOC_TRIGGER && run.taskType().equals(FileSources.TASK_TYPE)) {
            FileTasks.requireWhole(given, planned.plan(), planned.skippedBy());
        }
    }

    private static boolean announcesRescale(TableLog log, TableState table, Run run, Plan plan) {
        Integer partitions = plan.rescaleTo();
        return partitions != null
                && !log.commit(RescaleSteps.announce(TableRef.of(table), partitions, run.taskType(), run.overrides()))
                        .changes()
                        .isEmpty();
    }

    /** With no minion at work, every firing would otherwise claim the newest few segments in one more small task. */
    private static Optional<String> whyCrowded(LogState state, TableState table, Run run) {
        boolean fold = Folds.isFold(run.taskType());
        long waiting = state.unfinishedTasks().stream()
                // A request's own settings may keep its task waiting for reasons that do not hold for the stream.
                .filter(task -> !fold || task.origin().overrides().isEmpty())
                .filter(task ->
                        task.taskType().equals(run.taskType()) && task.table().equals(TableRef.of(table)))
                .filter(task -> task.unfinished().stream()
                        .anyMatch(index -> task.subtasks().get(index).status().dispatch() == null))
                .count();
        // A fold that comes later takes more segments at once, which is how folding catches up.
        return run.trigger().isRequest() || waiting < (fold ? 1 : MAX_WAITING_TASKS)
                ? Optional.empty()
                : Optional.of(
                        waiting + " tasks are already waiting, so triggers record no more until one has started.");
    }

    private static TaskRecord task(
            LogState state, TableState table, Run run, Map<String, String> given, RunMark mark, Plan plan) {
        boolean deferred =
                CommonSettings.parse(given).get(CommonSettings.EXECUTION_MODE) == CommonSettings.ExecutionMode.DEFERRED;
        return new TaskRecord(
                Run.taskId(
                        run.taskType(),
                        requireNonNullElse(
                                run.taskName(),
                                Ambient.newId() + "_" + mark.at().toEpochMilli())),
                run.taskType(),
                TableRef.of(table),
                new TaskOrigin(run.trigger().name(), mark, run.overrides(), deferred),
                state.version(),
                Secrets.mask(given),
                plan.subtasks().stream()
                        .map(subtask -> new SubtaskRecord(
                                run.taskType().equals(FileSources.TASK_TYPE)
                                                || run.taskType().equals(Publication.TASK_TYPE)
                                        ? SubtaskRecord.ANY_PARTITION
                                        : table.segment(subtask.inputs().get(0))
                                                .segment()
                                                .partition(),
                                subtask.inputs(),
                                subtask.parameters(),
                                SubtaskStatus.WAITING))
                        .toList());
    }
}
