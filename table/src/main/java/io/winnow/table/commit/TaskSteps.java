package io.winnow.table.commit;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.LogState;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The life of a subtask, short of committing its outputs. A step that has been overtaken changes nothing. */
public final class TaskSteps {
    private TaskSteps() {}

    /** Claims the inputs of all its subtasks, or of none. */
    public static Decision record(TaskRecord task) {
        return (state, now) -> {
            TableState table = Checks.sameTable(state, task.table());
            if (state.tasks().containsKey(task.id())) {
                throw new WinnowException(
                        ErrorCode.ALREADY_EXISTS, "There is already a task " + task.id() + ". Choose another name.");
            }
            Map<String, String> claims = state.claims(task.table());
            table.lineage().claims().forEach((segment, entry) -> claims.put(segment, "lineage entry " + entry));
            for (int index : task.unfinished()) {
                Checks.untouchedSince(task.plannedAt(), table, task.inputSegments(index));
                for (String input : task.subtasks().get(index).inputs()) {
                    String holder = claims.putIfAbsent(input, task.subtaskId(index));
                    if (holder != null) {
                        throw Checks.refused(
                                (task.loadsFiles() ? "File " : "Segment ") + input + " is claimed by " + holder);
                    }
                }
            }
            return List.of(new Change.AnnotateTask(task));
        };
    }

    /** Gives a waiting subtask a minion's slot. */
    public static Decision dispatch(SubtaskRef ref, Dispatch dispatch) {
        return (state, now) -> ref.find(state)
                .filter(status -> !status.state().isFinal() && status.dispatch() == null)
                .map(status -> List.of(ref.set(status.dispatched(dispatch))))
                .orElse(List.of());
    }

    /** Supersedes any earlier run of this dispatch. If the inputs are no longer the planned ones, it cancels instead. */
    public static Decision start(SubtaskRef ref, String dispatchId, String token) {
        return whileDispatched(ref, dispatchId, (state, status, now) -> {
            if (token.equals(status.token())) {
                return List.of();
            }
            return List.of(ref.set(whyOutdated(ref, state)
                    .map(why -> status.ended(TaskState.CANCELLED, why, now))
                    .orElseGet(() -> status.started(token, state.version(), now))));
        });
    }

    /** Takes the slot and the right to commit away, and lets the subtask wait again. */
    public static Decision withdraw(SubtaskRef ref, String dispatchId) {
        return whileDispatched(ref, dispatchId, (state, status, now) -> List.of(ref.set(status.withdrawn())));
    }

    /** Ends an attempt. If it was the last, that ends the subtask and quarantines its inputs. */
    public static Decision fail(SubtaskRef ref, String dispatchId, AttemptFailure failure, RetryPolicy policy) {
        return whileDispatched(ref, dispatchId, (state, status, now) -> {
            if (whyOutdated(ref, state).isPresent()) {
                return List.of(ref.set(status.ended(TaskState.CANCELLED, failure.error(), now)));
            }
            if (policy.allowsAnother(status, failure.kind())) {
                return List.of(ref.set(status.interrupted(failure.error())));
            }
            TaskState end = failure.kind() == AttemptFailure.Kind.TIMEOUT ? TaskState.TIMEOUT : TaskState.FAILED;
            return List.of(
                    ref.set(status.ended(end, failure.error(), now)), policy.quarantine(state, ref, failure, now));
        });
    }

    /** Ends the task's unfinished subtasks, and frees their inputs. A running attempt learns of it at its next heartbeat. */
    public static Decision cancel(String taskId, String why) {
        return (state, now) -> Stream.ofNullable(state.tasks().get(taskId))
                .flatMap(task -> task.unfinished().stream()
                        .map(index -> SubtaskRef.of(task, index)
                                .set(task.subtasks().get(index).status().ended(TaskState.CANCELLED, why, now))))
                .toList();
    }

    /** Lets a task that was only planned run. */
    public static Decision release(String taskId) {
        return (state, now) -> Stream.ofNullable(state.tasks().get(taskId))
                .filter(task -> task.origin().deferred())
                .<Change>map(task -> new Change.AnnotateTask(task.released()))
                .toList();
    }

    /** Takes tasks off the record. An unfinished one loses its claims and can no longer commit. */
    public static Decision forget(Predicate<TaskRecord> chosen) {
        return (state, now) -> {
            List<String> ids = state.tasks().values().stream()
                    .filter(chosen)
                    .map(TaskRecord::id)
                    .toList();
            return ids.isEmpty() ? List.of() : List.of(new Change.Sweep(state.floor(), List.of(), List.of(), ids));
        };
    }

    private interface Step {
        List<Change> decide(LogState state, SubtaskStatus status, Instant now);
    }

    private static Decision whileDispatched(SubtaskRef ref, String dispatchId, Step step) {
        return (state, now) -> ref.find(state)
                .filter(status -> status.isDispatchedAs(dispatchId))
                .map(status -> step.decide(state, status, now))
                .orElse(List.of());
    }

    private static Optional<String> whyOutdated(SubtaskRef ref, LogState state) {
        TaskRecord task = ref.task(state);
        try {
            Checks.untouchedSince(
                    task.plannedAt(), Checks.sameTable(state, task.table()), task.inputSegments(ref.index()));
            return Optional.empty();
        } catch (WinnowException outdated) {
            return Optional.of(outdated.getMessage());
        }
    }
}
