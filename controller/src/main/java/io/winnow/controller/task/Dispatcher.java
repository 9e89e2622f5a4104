package io.winnow.controller.task;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.helix.Minions;
import io.winnow.cluster.zk.Fence;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.policy.Admission;
import io.winnow.controller.policy.Supervision;
import io.winnow.controller.policy.TaskPolicy;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.Decision;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.LogState;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TaskRecord;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes Helix match the task records, and hands out free slots. All that matters is in the records, so the same pass is
 * the recovery after a crash or a change of leader. For one thread.
 */
public final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    /** An attempt that has lost its slot stops at its next heartbeat. After this long, Helix is told to drop it. */
    private static final Duration STOP_WAIT = Duration.ofSeconds(5);

    private final Supplier<List<Minions.Live>> liveMinions;
    private final Courier workflows;
    private final Clock clock;
    private final Map<TableRef, Long> lastTurns = new HashMap<>();
    private final Map<String, Instant> unwantedSince = new HashMap<>();
    private final Set<String> deleted = new HashSet<>();
    private final Map<String, List<Admission.Entry>> lastEntries = new HashMap<>();
    private long turns;
    private volatile Map<String, String> waiting = Map.of();

    public Dispatcher(Supplier<List<Minions.Live>> liveMinions, Courier workflows, Clock clock) {
        this.liveMinions = liveMinions;
        this.workflows = workflows;
        this.clock = clock;
    }

    /** Why a task's next subtask had no slot on the latest pass. */
    public Optional<String> whyWaiting(String taskId) {
        return Optional.ofNullable(waiting.get(taskId));
    }

    /** Why no minion could run a subtask of this type now. For any thread. */
    public Optional<String> whyNoMinion(String taskType, String tag) {
        return Admission.whyNoMinion(liveMinions.get(), taskType, tag);
    }

    public void reconcile(Catalog catalog) {
        // Listed before the records are read: a minion reports to the log before Helix sees its attempt end.
        Map<String, Supervision.Workflow> inHelix = workflows.list(deleted);
        boolean idle = catalog.states().stream()
                .allMatch(state -> state.unfinishedTasks().isEmpty());
        List<Minions.Live> minions = idle ? List.of() : liveMinions.get();
        Set<String> wanted = new HashSet<>();
        Map<SubtaskRef, Dispatch> toSubmit = new LinkedHashMap<>();
        Set<String> unreadable = catalog.forEachLog("supervise the tasks of", log -> {
            if (!idle) {
                supervise(log, catalog.controls(), inHelix, minions).forEach((ref, dispatch) -> {
                    wanted.add(dispatch.id());
                    if (!inHelix.containsKey(dispatch.id())) {
                        toSubmit.put(ref, dispatch);
                    }
                });
            }
            LogState state = log.state();
            lastEntries.put(log.name(), idle ? List.of() : entriesOf(state, catalog.controls()));
        });
        // What a log that cannot be read had running still runs, and keeps its slots.
        unreadable.forEach(name -> lastEntries.computeIfPresent(
                name,
                (same, known) -> known.stream()
                        .map(entry -> new Admission.Entry(
                                entry.task(), entry.policy().blockedBy("The log of " + name + " cannot be read.")))
                        .toList()));
        List<Admission.Entry> entries =
                lastEntries.values().stream().flatMap(List::stream).toList();
        Admission.Outcome outcome = Admission.decide(entries, minions, lastTurns);
        waiting = outcome.waiting();
        outcome.placements().stream()
                .collect(Collectors.groupingBy(
                        placement -> placement.subtask().rawTableName(), LinkedHashMap::new, Collectors.toList()))
                .forEach((name, placements) -> toSubmit.putAll(dispatch(catalog.log(name), placements)));
        countTurns(entries, outcome.placements(), toSubmit.keySet());
        workflows.submit(catalog.fence(), toSubmit);
        if (!unreadable.isEmpty()) {
            // Any attempt that is still under way may be that log's. Those that have ended can go all the same.
            inHelix.keySet().stream()
                    .filter(id -> inHelix.get(id) == Supervision.Workflow.UNDER_WAY)
                    .forEach(wanted::add);
        }
        deleteUnwanted(catalog.fence(), inHelix, wanted);
    }

    private static List<Admission.Entry> entriesOf(LogState state, ClusterControls controls) {
        return state.unfinishedTasks().stream()
                .filter(task -> !task.publishes())
                .map(task -> new Admission.Entry(task, TaskPolicy.of(state, task, controls)))
                .toList();
    }

    /** Ends the attempts that cannot go on, and returns the others. */
    private Map<SubtaskRef, Dispatch> supervise(
            TableLog log,
            ClusterControls controls,
            Map<String, Supervision.Workflow> inHelix,
            List<Minions.Live> minions) {
        Map<SubtaskRef, Dispatch> goingOn = new LinkedHashMap<>();
        LogState state = log.state();
        for (TaskRecord task : state.unfinishedTasks()) {
            if (state.find(task.table()).isEmpty()) {
                log.commit(TaskSteps.cancel(task.id(), "The table was redefined."));
                continue;
            }
            TaskPolicy policy = TaskPolicy.of(state, task, controls);
            for (int index : task.unfinished()) {
                SubtaskStatus status = task.subtasks().get(index).status();
                Dispatch dispatch = status.dispatch();
                if (dispatch == null || task.publishes()) {
                    continue;
                }
                SubtaskRef ref = SubtaskRef.of(task, index);
                Supervision.Workflow workflow = inHelix.getOrDefault(dispatch.id(), Supervision.Workflow.MISSING);
                Optional<Decision> verdict =
                        Supervision.verdict(ref, status, policy, workflow, minions, clock.instant());
                if (verdict.isPresent()) {
                    Attempts.report(ref, log.commit(verdict.get()));
                    if (!status.isRunning() && policy.blocked().isEmpty()) {
                        LOG.warn(
                                "Subtask {} never began on {}. If that goes on, see its log, or restart it.",
                                ref,
                                dispatch.minion());
                    }
                } else {
                    goingOn.put(ref, dispatch);
                }
            }
        }
        return goingOn;
    }

    /**
     * One commit for all of a log's placements. It comes before Helix hears of them, so a crash in between leaves work
     * that the next pass finds. Returns those that were recorded.
     *
     * <p>Those on one minion share a dispatch. None spans two commits, so whoever finds it missing knows all of it.
     */
    private Map<SubtaskRef, Dispatch> dispatch(TableLog log, List<Admission.Placement> placements) {
        Instant at = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        Map<SubtaskRef, Dispatch> dispatches = new LinkedHashMap<>();
        Map<Minions.Live, Dispatch> byMinion = new HashMap<>();
        for (Admission.Placement placement : placements) {
            dispatches.put(
                    placement.subtask(),
                    byMinion.computeIfAbsent(
                            placement.minion(),
                            minion -> new Dispatch(Ambient.newId().toString(), minion.id(), minion.session(), at)));
        }
        try {
            LogState after = log.commit((state, now) -> dispatches.entrySet().stream()
                            .flatMap(each ->
                                    TaskSteps.dispatch(each.getKey(), each.getValue()).decide(state, now).stream())
                            .toList())
                    .state();
            dispatches
                    .entrySet()
                    .removeIf(each -> each.getKey()
                            .find(after)
                            .filter(status ->
                                    status.isDispatchedAs(each.getValue().id()))
                            .isEmpty());
            return dispatches;
        } catch (WinnowException e) {
            if (!Thread.currentThread().isInterrupted()) {
                LOG.warn("Cannot dispatch the subtasks of {}: {}", log.name(), e.getMessage());
            }
            return Map.of();
        }
    }

    /** In the order in which the slots were given, whatever that of the commits. */
    private void countTurns(
            List<Admission.Entry> entries, List<Admission.Placement> placements, Set<SubtaskRef> recorded) {
        Map<String, TableRef> tables = new HashMap<>();
        entries.forEach(entry -> tables.put(entry.task().id(), entry.task().table()));
        placements.stream()
                .map(Admission.Placement::subtask)
                .filter(recorded::contains)
                .forEach(ref -> lastTurns.put(requireNonNull(tables.get(ref.taskId())), ++turns));
    }

    private void deleteUnwanted(Fence fence, Map<String, Supervision.Workflow> inHelix, Set<String> wanted) {
        Instant now = clock.instant();
        unwantedSince.keySet().retainAll(inHelix.keySet());
        deleted.retainAll(inHelix.keySet());
        List<String> due = new ArrayList<>();
        inHelix.forEach((id, workflow) -> {
            if (!wanted.contains(id)) {
                boolean overdue = unwantedSince
                        .computeIfAbsent(id, absent -> now)
                        .plus(STOP_WAIT)
                        .isBefore(now);
                if (!deleted.contains(id) && (overdue || workflow == Supervision.Workflow.ENDED)) {
                    due.add(id);
                }
            }
        });
        if (workflows.delete(fence, due)) {
            deleted.addAll(due);
        }
    }
}
