package io.winnow.table.commit;

import io.winnow.table.state.LoadedFile;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The ends of an attempt at a subtask whose one input is a file. */
public record FileSteps(SubtaskRef subtask, String token) {
    /** The subtask's parameter that stands for the file's content and the way in which it is read. */
    public static final String FINGERPRINT = "fingerprint";

    /** The cursor by which the table takes the file's rows only if it has none of them yet. */
    public static AppendRows.Cursor cursor(TableState table, String uri, LoadedFile loaded) {
        String from = LoadedFile.in(table, uri)
                .filter(earlier -> earlier.mayLoadAgain(loaded.stamp()))
                .map(LoadedFile::cursor)
                .orElse(null);
        return new AppendRows.Cursor(uri, from, loaded.cursor());
    }

    /** The rows, the file's cursor and the subtask's end, in one commit. Sent again, it changes nothing. */
    public Decision load(Decision append) {
        return (state, now) -> {
            if (CommitRewrite.isCommitted(state, subtask, token)) {
                return List.of();
            }
            SubtaskStatus status = subtask.running(state, token);
            List<Change> changes = new ArrayList<>(append.decide(state, now));
            Change.Append added = (Change.Append) changes.get(0);
            changes.add(subtask.set(status.committed(Segment.names(added.segments()), null, now)));
            TaskRecord task = subtask.task(state);
            List<String> file = subtask.subtask(state).inputs();
            if (state.table(added.table())
                    .upkeep()
                    .control(task.taskType())
                    .quarantined()
                    .containsKey(file.get(0))) {
                changes.add(new Change.AnnotateQuarantine(added.table(), task.taskType(), Map.of(), file));
            }
            return changes;
        };
    }

    /** The file is no longer the planned one. That is nobody's fault, so the next run may plan it anew. */
    public Decision abandon(String why) {
        return (state, now) -> List.of(subtask.set(subtask.running(state, token).ended(TaskState.CANCELLED, why, now)));
    }
}
