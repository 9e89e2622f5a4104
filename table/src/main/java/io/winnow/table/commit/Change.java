package io.winnow.table.commit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.winnow.spi.data.TableType;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.state.ConfigEdit;
import io.winnow.table.state.Damage;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.Publication;
import io.winnow.table.state.Purges;
import io.winnow.table.state.Quarantine;
import io.winnow.table.state.Receipt;
import io.winnow.table.state.Rejections;
import io.winnow.table.state.Rescaling;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.Step;
import io.winnow.table.state.StreamState;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import io.winnow.table.state.Upkeep;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One effect of a commit. Checks run before a change is made; applying it again from the log never fails.
 *
 * <p>These records and their kinds are the stored format of commits.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Change.ConfigureSchema.class, name = "configure-schema"),
    @JsonSubTypes.Type(value = Change.ConfigureTable.class, name = "configure-table"),
    @JsonSubTypes.Type(value = Change.DeleteTable.class, name = "delete-table"),
    @JsonSubTypes.Type(value = Change.Append.class, name = "append"),
    @JsonSubTypes.Type(value = Change.Move.class, name = "move"),
    @JsonSubTypes.Type(value = Change.Replace.class, name = "replace"),
    @JsonSubTypes.Type(value = Change.Transfer.class, name = "transfer"),
    @JsonSubTypes.Type(value = Change.Swap.class, name = "swap"),
    @JsonSubTypes.Type(value = Change.Revert.class, name = "revert"),
    @JsonSubTypes.Type(value = Change.Rescale.class, name = "rescale"),
    @JsonSubTypes.Type(value = Change.Drop.class, name = "drop"),
    @JsonSubTypes.Type(value = Change.Abandon.class, name = "abandon"),
    @JsonSubTypes.Type(value = Change.AnnotateDamage.class, name = "annotate-damage"),
    @JsonSubTypes.Type(value = Change.AnnotateRescale.class, name = "annotate-rescale"),
    @JsonSubTypes.Type(value = Change.AnnotateReplacement.class, name = "annotate-replacement"),
    @JsonSubTypes.Type(value = Change.AnnotateUpload.class, name = "annotate-upload"),
    @JsonSubTypes.Type(value = Change.AnnotateSegments.class, name = "annotate-segments"),
    @JsonSubTypes.Type(value = Change.AnnotatePurge.class, name = "annotate-purge"),
    @JsonSubTypes.Type(value = Change.AnnotateSnapshot.class, name = "annotate-snapshot"),
    @JsonSubTypes.Type(value = Change.AnnotateReceipt.class, name = "annotate-receipt"),
    @JsonSubTypes.Type(value = Change.AnnotateStream.class, name = "annotate-stream"),
    @JsonSubTypes.Type(value = Change.AnnotateRejections.class, name = "annotate-rejections"),
    @JsonSubTypes.Type(value = Change.AnnotateTask.class, name = "annotate-task"),
    @JsonSubTypes.Type(value = Change.AnnotateSubtask.class, name = "annotate-subtask"),
    @JsonSubTypes.Type(value = Change.AnnotateQuarantine.class, name = "annotate-quarantine"),
    @JsonSubTypes.Type(value = Change.AnnotateSuspension.class, name = "annotate-suspension"),
    @JsonSubTypes.Type(value = Change.AnnotateIdleRun.class, name = "annotate-idle-run"),
    @JsonSubTypes.Type(value = Change.AnnotateEdit.class, name = "annotate-edit"),
    @JsonSubTypes.Type(value = Change.AnnotatePublication.class, name = "annotate-publication"),
    @JsonSubTypes.Type(value = Change.Sweep.class, name = "sweep"),
    @JsonSubTypes.Type(value = Change.SweepLineage.class, name = "sweep-lineage")
})
public sealed interface Change {
    /** @param state already at this commit's version and time */
    LogState applyTo(LogState state);

    /** Sets the schema, or deletes it. */
    record ConfigureSchema(@Nullable Schema schema) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withSchema(schema);
        }
    }

    /** Creates or changes a table. A new epoch starts with no segments. */
    record ConfigureTable(String tableId, int epoch, TableConfig config) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.find(new TableRef(config.name(), tableId, epoch))
                    .map(table -> table.withConfig(state.version(), config)
                            .withUpkeep(upkeep -> upkeep.configured(state.committedAt())))
                    .orElseGet(() -> TableState.empty(tableId, epoch, config, state.committedAt())
                            .withStreamOf(state.tables().get(config.name().type()))
                            .withUpkeep(fresh -> Optional.ofNullable(
                                            state.tables().get(config.name().type()))
                                    .map(before -> fresh.suspendedLike(before.upkeep()))
                                    .orElse(fresh))));
        }
    }

    record DeleteTable(TableType table, @Nullable Long keepMs) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withDropped(table, state.table(table).segments().keySet(), keepMs)
                    .withoutTable(table)
                    .withPublication(null);
        }
    }

    /** @param cursors the new position of each source that these rows came from */
    record Append(TableType table, List<Segment> segments, Map<String, String> cursors) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.table(table)
                    .withAdded(state.version(), segments)
                    .withCursors(cursors)
                    .withUpkeep(Upkeep::appended));
        }
    }

    /** Phase one of every rewrite of an upsert table. The inputs stay. */
    record Move(TableType table, List<String> inputs, List<Segment> outputs, String sourcesFile, long removedRows)
            implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.table(table)
                    .withMoved(new Step.Moved(state.version(), inputs, outputs, sourcesFile), removedRows));
        }
    }

    /**
     * A rewrite of a table without keys. Its lineage entry has the commit's id.
     *
     * @param keepMs the inputs' grace period, if it is not the table's
     */
    record Replace(
            TableType table,
            String subtask,
            List<String> inputs,
            List<Segment> outputs,
            @Nullable Long keepMs) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            LineageEntry entry = LineageEntry.completed(
                    state.commitId(), subtask, state, state.table(table).segmentsNamed(inputs), outputs, List.of());
            return state.withSwapped(table, entry, outputs, keepMs);
        }
    }

    /** Rows leave the REALTIME table, whose lineage says so, and enter the OFFLINE one. {@code kept} hold those that stay. */
    record Transfer(String subtask, List<String> inputs, List<Segment> kept, List<Segment> sent) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            List<Segment> from = state.table(TableType.REALTIME).segmentsNamed(inputs);
            LineageEntry entry = LineageEntry.completed(state.commitId(), subtask, state, from, kept, sent);
            return state.withSwapped(TableType.REALTIME, entry, kept, null)
                    .withTable(state.table(TableType.OFFLINE)
                            .withAdded(state.version(), sent)
                            .withUpkeep(Upkeep::appended));
        }
    }

    /** A client's uploads take the place of segments. To triggers, that is an append. */
    record Swap(
            TableType table,
            String entryId,
            List<String> inputs,
            List<Segment> outputs,
            @Nullable Long keepMs) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            LineageEntry entry = LineageEntry.completed(
                    entryId, null, state, state.table(table).segmentsNamed(inputs), outputs, List.of());
            return state.withTable(state.table(table).withUpkeep(Upkeep::appended))
                    .withSwapped(table, entry, outputs, keepMs);
        }
    }

    /** Undoes a completed lineage entry, or gives up an open one. */
    record Revert(TableType table, String entryId) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withReverted(table, entryId);
        }
    }

    /**
     * Starts an epoch with the pending number of partitions. Every segment takes the partition that it was divided for.
     *
     * @param emptied the segments that the snapshots show without a valid row. An idle partition gets no further one.
     */
    record Rescale(TableConfig config, Map<Integer, List<SnapshotRef>> snapshots, List<String> emptied)
            implements Change {
        @Override
        public LogState applyTo(LogState state) {
            TableState table = state.table(config.name().type());
            return state.withTable(
                    new Rescaling(table, requireNonNull(table.upkeep().rescale()))
                            .after(state.version(), config, snapshots)
                            .withEmptied(emptied));
        }
    }

    /** Announces a rescale, or calls it off. */
    record AnnotateRescale(TableType table, @Nullable PendingRescale pending) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.table(table).withUpkeep(upkeep -> upkeep.withRescale(pending)));
        }
    }

    /** Opens a lineage entry, which claims {@code from} and awaits uploads of {@code to}. */
    record AnnotateReplacement(TableType table, String entryId, List<String> from, List<String> to) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.table(table).withEntry(LineageEntry.started(entryId, state, from, to)));
        }
    }

    /** An upload for an open lineage entry. It is in no table yet. */
    record AnnotateUpload(TableType table, String entryId, Segment segment) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            TableState before = state.table(table);
            return state.withTable(before.withEntry(before.lineageEntry(entryId).withUpload(segment)));
        }
    }

    /** A task checked these segments, and left them as they were. */
    record AnnotateSegments(TableType table, List<String> segments, Map<String, String> notes) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.table(table).withNotes(segments, notes));
        }
    }

    /** The subtask in the same commit was a purge. */
    record AnnotatePurge(TableType table, boolean removedRows) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.table(table)
                    .withUpkeep(upkeep -> upkeep.withPurges(new Purges(
                            state.version(),
                            removedRows ? state.version() : upkeep.purges().lastRemoval()))));
        }
    }

    /** @param reason for people who read the log */
    record Drop(
            TableType table,
            List<String> segments,
            String reason,
            @Nullable Long keepMs) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withDropped(table, segments, keepMs);
        }
    }

    /** Gives up a damaged segment, which this commit or an earlier one drops. */
    record Abandon(TableType table, String segmentId, Damage.Loss loss) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.table(table).withAbandoned(state.version(), segmentId, loss));
        }
    }

    /** No sound copy of the segment was found, or one was found again. */
    record AnnotateDamage(TableType table, String segmentId, boolean damaged) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.table(table)
                    .withUpkeep(upkeep -> upkeep.withDamage(known -> damaged
                            ? known.found(segmentId, state.committedAt())
                            : known.without(List.of(segmentId)))));
        }
    }

    /** @param emptied the segments that this snapshot is the first to show without a valid row */
    record AnnotateSnapshot(TableType table, int partition, SnapshotRef snapshot, List<String> emptied)
            implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.table(table).withSnapshot(partition, snapshot, emptied));
        }
    }

    /** @param update null withdraws what is published */
    record AnnotatePublication(Publication.@Nullable Update update) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withPublication(update == null ? null : update.after(state.publication()));
        }
    }

    record AnnotateReceipt(String key, Receipt receipt) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withReceipt(key, receipt);
        }
    }

    /** @param cursors offsets that are set outright, by a start or for new topic partitions */
    record AnnotateStream(TableType table, StreamState stream, Map<String, String> cursors) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(
                    state.table(table).withCursors(cursors).withUpkeep(upkeep -> upkeep.withStream(stream)));
        }
    }

    /** @param forgotten how many of the oldest files go */
    record AnnotateRejections(TableType table, Rejections.@Nullable File added, int forgotten) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withTable(state.table(table)
                    .withUpkeep(upkeep -> upkeep.withRejections(
                            upkeep.rejections().with(added).withoutOldest(forgotten))));
        }
    }

    /** Records a task, and so claims its inputs; or replaces its record. */
    record AnnotateTask(TaskRecord task) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            LogState next = state.withTask(task);
            return state.tasks().containsKey(task.id())
                    ? next
                    : next.withControl(
                            task.table(),
                            task.taskType(),
                            control -> control.requested(task.origin().mark()));
        }
    }

    record AnnotateSubtask(String taskId, int index, SubtaskStatus status) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            TaskRecord task = requireNonNull(state.tasks().get(taskId)).withStatus(index, status);
            LogState next = state.withTask(task);
            return status.state() == TaskState.COMPLETED && task.state() == TaskState.COMPLETED
                    ? next.withControl(
                            task.table(),
                            task.taskType(),
                            control -> control.completed(task.origin().mark()))
                    : next;
        }
    }

    record AnnotateQuarantine(TableType table, String taskType, Map<String, Quarantine> held, List<String> released)
            implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withControl(
                    TableRef.of(state.table(table)), taskType, control -> control.withQuarantined(held, released));
        }
    }

    record AnnotateSuspension(TableType table, String taskType, boolean suspended) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withControl(
                    TableRef.of(state.table(table)), taskType, control -> control.withSuspended(suspended));
        }
    }

    /** A triggered generator run found nothing to do. */
    record AnnotateIdleRun(TableType table, String taskType, RunMark mark) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.withControl(
                    TableRef.of(state.table(table)),
                    taskType,
                    control -> control.requested(mark).completed(mark));
        }
    }

    /** Who made the configuration change in the same commit, and why. */
    record AnnotateEdit(@Nullable TableType table, ConfigEdit.Audit audit) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            Optional<JsonNode> config = table == null
                    ? Optional.ofNullable(state.schema()).map(Schema::source)
                    : Optional.ofNullable(state.tables().get(table))
                            .map(found -> found.config().source());
            return state.withEdit(new ConfigEdit(
                    state.version(), state.committedAt(), table, audit, config.orElse(NullNode.getInstance())));
        }
    }

    /** Raises the floor, and forgets retired files, receipts and tasks. */
    record Sweep(long floor, List<String> files, List<String> receipts, List<String> tasks) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            return state.swept(floor, files, receipts, tasks);
        }
    }

    /** Forgets lineage entries. */
    record SweepLineage(TableType table, List<String> entryIds) implements Change {
        @Override
        public LogState applyTo(LogState state) {
            TableState before = state.table(table);
            return state.withTable(before.withLineage(before.lineage().without(entryIds)));
        }
    }
}
