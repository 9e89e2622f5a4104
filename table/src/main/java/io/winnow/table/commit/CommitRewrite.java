package io.winnow.table.commit;

import io.winnow.spi.data.TableType;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.RewriteSizes;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * Commits a subtask's outputs and ends it, in one step. Sending it again after it took effect changes nothing.
 *
 * @param namePrefix outputs are named by this, their table and partition, the time and the first free numbers
 */
public record CommitRewrite(
        SubtaskRef subtask, String token, String namePrefix, Rewritten rewritten, RowTally tally, RetryPolicy retry)
        implements Decision {
    public static boolean isCommitted(LogState state, SubtaskRef subtask, String token) {
        SubtaskStatus status = subtask.subtask(state).status();
        return status.state().isFinal() && token.equals(status.token());
    }

    @Override
    public List<Change> decide(LogState state, Instant now) {
        if (isCommitted(state, subtask, token)) {
            return List.of();
        }
        SubtaskStatus status = subtask.running(state, token);
        TaskRecord task = subtask.task(state);
        List<String> inputs = subtask.subtask(state).inputs();
        TableState table = Checks.sameTable(state, task.table());
        Checks.untouchedSince(task.plannedAt(), table, inputs);
        Namer namer = new Namer(namePrefix, state, now);
        List<Change> changes = new ArrayList<>(List.of(change(state, table, inputs, namer)));
        if (tally.purge()) {
            changes.add(new Change.AnnotatePurge(table.name().type(), tally.removed() > 0));
        }
        String fault = rewritten instanceof Rewritten.Moved ? tally.faultOfMove() : null;
        RewriteSizes sizes = rewritten instanceof Rewritten.Unchanged
                ? null
                : RewriteSizes.of(table.segmentsNamed(inputs), namer.named);
        changes.add(subtask.set(
                status.committed(Segment.names(namer.named), fault, now).withOutcome(tally.content(), sizes)));
        if (fault != null) {
            changes.add(retry.quarantine(
                    state,
                    subtask,
                    new AttemptFailure(
                            AttemptFailure.Kind.FATAL,
                            fault,
                            List.copyOf(tally.uncopied().keySet())),
                    now));
        }
        return changes;
    }

    private Change change(LogState state, TableState table, List<String> inputs, Namer namer) {
        TableType type = table.name().type();
        if (rewritten instanceof Rewritten.Unchanged unchanged) {
            return new Change.AnnotateSegments(type, inputs, new TreeMap<>(unchanged.notes()));
        }
        if (table.isUpsert() != rewritten instanceof Rewritten.Moved) {
            throw Checks.refused("The rows of an upsert table move, and those of any other are replaced");
        }
        List<Segment> before = table.segmentsNamed(inputs);
        if (rewritten instanceof Rewritten.Moved moved) {
            Checks.aboveFloor(state, moved.sourcesFile());
            List<Segment> outputs = Folds.rewritten(before, namer.name(moved.outputs(), table));
            return new Change.Move(type, inputs, outputs, moved.sourcesFile(), tally.removed());
        }
        Change change = rewritten instanceof Rewritten.Transferred transfer
                ? new Change.Transfer(
                        subtask.toString(),
                        inputs,
                        namer.name(transfer.kept(), table),
                        namer.name(transfer.sent(), Checks.sameTable(state, transfer.offline())))
                : new Change.Replace(
                        type,
                        subtask.toString(),
                        inputs,
                        Folds.rewritten(before, namer.name(((Rewritten.Replaced) rewritten).outputs(), table)),
                        Folds.isFold(subtask.task(state).taskType()) ? Folds.keepMs(table.config()) : null);
        tally.checkBalance(
                before.stream().mapToLong(Segment::rows).sum(),
                namer.named.stream().mapToLong(Segment::rows).sum());
        return change;
    }

    /** Gives the outputs of one commit their names and sequences. */
    private static final class Namer {
        private final String prefix;
        private final LogState state;
        private final Instant now;
        private final Sequences sequences;
        private final List<Segment> named = new ArrayList<>();
        private int suffix;

        Namer(String prefix, LogState state, Instant now) {
            this.prefix = prefix;
            this.state = state;
            this.now = now;
            this.sequences = new Sequences(state);
        }

        List<Segment> name(List<StoredSegment> outputs, TableState table) {
            int first = named.size();
            for (StoredSegment output : outputs) {
                Checks.aboveFloor(state, output.file());
                int partition = output.partition();
                String stem = prefix + "__" + table.name().raw() + "__" + partition + "__" + now.toEpochMilli() + "__";
                while (state.hasSegment(stem + suffix)) {
                    suffix++;
                }
                named.add(output.named(stem + suffix++, sequences.next(partition), table, state, now));
            }
            return List.copyOf(named.subList(first, named.size()));
        }
    }
}
