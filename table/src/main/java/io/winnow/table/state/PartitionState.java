package io.winnow.table.state;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that a server needs to rebuild a partition, even if its newest snapshot is damaged.
 *
 * @param snapshots the newest two at most, oldest first
 * @param journal the steps after the older of two snapshots; until there are two, every step
 * @param trimmedThrough the version of the last step that has left the journal
 * @param keysChangedAt the last version of this epoch that may have given a key another row, or none. A copy that takes
 *     over from its source is the same row.
 */
public record PartitionState(
        long nextSequence, List<SnapshotRef> snapshots, List<Step> journal, long trimmedThrough, long keysChangedAt) {
    public static final PartitionState UNUSED = new PartitionState(0, List.of(), List.of(), 0, 0);

    public PartitionState {
        snapshots = List.copyOf(snapshots);
        journal = Persistent.list(journal);
    }

    public long lastStepVersion() {
        return journal.isEmpty()
                ? trimmedThrough
                : journal.get(journal.size() - 1).version();
    }

    /** The newest snapshot's version, or 0. */
    public long snapshotVersion() {
        return snapshots.isEmpty() ? 0 : snapshots.get(snapshots.size() - 1).version();
    }

    public List<Step> stepsAfter(long version) {
        int from = journal.size();
        while (from > 0 && journal.get(from - 1).version() > version) {
            from--;
        }
        return journal.subList(from, journal.size());
    }

    /** Its snapshots, and the row sources of the journal's moves. */
    public Stream<String> files() {
        return Stream.concat(
                snapshots.stream().map(SnapshotRef::file),
                journal.stream()
                        .flatMap(step ->
                                step instanceof Step.Moved move ? Stream.of(move.sourcesFile()) : Stream.empty()));
    }

    /** Whether a fold of this version may hold rows that have since been given up, and so differ from a new one. */
    public boolean hasAbandonedSince(long version) {
        return stepsAfter(version).stream().anyMatch(Step.Abandoned.class::isInstance);
    }

    /** The segments that the journal drops, unless they were abandoned. */
    Stream<Segment> dropped() {
        Set<String> abandoned = Step.Abandoned.idsIn(journal);
        return journal.stream()
                .flatMap(step -> step instanceof Step.Dropped drop ? drop.segments().stream() : Stream.empty())
                .filter(segment -> !abandoned.contains(segment.id()));
    }

    PartitionState then(Step step) {
        return new PartitionState(
                nextSequence, snapshots, Persistent.list(journal).plus(step), trimmedThrough, keysChangedAt);
    }

    PartitionState withKeysChanged(long version) {
        return new PartitionState(nextSequence, snapshots, journal, trimmedThrough, version);
    }

    PartitionState withSequenceAfter(Segment segment) {
        return new PartitionState(
                Math.max(nextSequence, segment.sequence() + 1), snapshots, journal, trimmedThrough, keysChangedAt);
    }

    PartitionState withSnapshot(SnapshotRef snapshot) {
        if (snapshots.isEmpty()) {
            return new PartitionState(nextSequence, List.of(snapshot), journal, trimmedThrough, keysChangedAt);
        }
        SnapshotRef older = snapshots.get(snapshots.size() - 1);
        List<Step> kept = stepsAfter(older.version());
        int trimmed = journal.size() - kept.size();
        return new PartitionState(
                nextSequence,
                List.of(older, snapshot),
                kept,
                trimmed == 0 ? trimmedThrough : journal.get(trimmed - 1).version(),
                keysChangedAt);
    }
}
