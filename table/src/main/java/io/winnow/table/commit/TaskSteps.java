package io.winnow.table.commit;

import io.winnow.table.error.WinnowException;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import java.util.List;
import java.util.Map;

/** The life of a subtask, short of committing its outputs. */
public final class TaskSteps {
    private TaskSteps() {}

    /** Claims the inputs of all its subtasks, or of none. */
    public static Decision record(TaskRecord task) {
        return (state, now) -> {
            TableState table = Checks.sameTable(state, task.table());
            Map<String, String> claims = state.claims(task.table());
            for (int index : task.unfinished()) {
                List<String> inputs = task.subtasks().get(index).inputs();
                Checks.untouchedSince(task.plannedAt(), table, inputs);
                for (String input : inputs) {
                    String holder = claims.putIfAbsent(input, task.subtaskId(index));
                    if (holder != null) {
                        throw Checks.refused("Segment " + input + " is claimed by " + holder);
                    }
                }
            }
            return List.of(new Change.AnnotateTask(task));
        };
    }

    /** Supersedes any earlier attempt. If the inputs are no longer the planned ones, the subtask is cancelled instead. */
    public static Decision start(SubtaskRef ref, String token, String minion) {
        return (state, now) -> {
            TaskRecord task = ref.task(state);
            SubtaskRecord subtask = ref.subtask(state);
            SubtaskStatus status = subtask.status();
            if (status.state().isFinal() || token.equals(status.token())) {
                return List.of();
            }
            try {
                Checks.untouchedSince(task.plannedAt(), Checks.sameTable(state, task.table()), subtask.inputs());
            } catch (WinnowException outdated) {
                return List.of(ref.set(status.ended(TaskState.CANCELLED, outdated.getMessage(), now)));
            }
            return List.of(ref.set(status.started(token, minion, now)));
        };
    }

    /** Notes why an attempt failed. The subtask keeps its claims, because Helix may try again. */
    public static Decision failAttempt(SubtaskRef ref, String token, String why) {
        return (state, now) -> List.of(ref.set(ref.running(state, token).interrupted(why)));
    }

    /** Ends a subtask that is still unfinished, and frees its inputs. */
    public static Decision end(SubtaskRef ref, TaskState finalState, String why) {
        return (state, now) -> {
            SubtaskStatus status = ref.subtask(state).status();
            return status.state().isFinal() ? List.of() : List.of(ref.set(status.ended(finalState, why, now)));
        };
    }
}
