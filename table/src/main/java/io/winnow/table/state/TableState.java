package io.winnow.table.state;

import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedMap;

/**
 * One table at one version.
 *
 * @param id tells this table from an earlier one of the same name
 * @param epoch grows when the partitioning or the meaning of rows changes
 * @param segments by name
 * @param partitions those that have ever had a segment in this epoch
 * @param cursors how far each named source has been read
 */
public record TableState(
        String id,
        int epoch,
        TableConfig config,
        Map<String, LiveSegment> segments,
        Map<Integer, PartitionState> partitions,
        Map<String, String> cursors,
        Upkeep upkeep,
        Lineage lineage) {
    public TableState {
        segments = Persistent.map(segments);
        partitions = Persistent.map(partitions);
        cursors = Persistent.map(cursors);
    }

    public static TableState empty(String id, int epoch, TableConfig config, Instant at) {
        return new TableState(
                id,
                epoch,
                config,
                Map.of(),
                Map.of(),
                Map.of(),
                new Upkeep(at, at, 0, Purges.NONE, null, Map.of(), null, Rejections.NONE, Damage.NONE),
                Lineage.NONE);
    }

    public TableName name() {
        return config.name();
    }

    public boolean isUpsert() {
        return config.upsert() != null;
    }

    /** Whether only rescales lie between that state and this one, so that rows still mean what they did. */
    public boolean continues(TableState earlier) {
        return id.equals(earlier.id) && upkeep.createdAt().equals(earlier.upkeep.createdAt());
    }

    public List<Segment> segmentsInOrder() {
        return segments.values().stream()
                .map(LiveSegment::segment)
                .sorted(Segment.COMMIT_ORDER)
                .toList();
    }

    /** By name. */
    public List<Segment> segmentsOf(int partition) {
        return segments.values().stream()
                .map(LiveSegment::segment)
                .filter(segment -> segment.partition() == partition)
                .toList();
    }

    public LiveSegment segment(String name) {
        LiveSegment live = segments.get(name);
        if (live == null) {
            throw new WinnowException(
                    ErrorCode.NOT_FOUND,
                    "Table %s has no segment %s. GET /segments/%1$s lists its segments.".formatted(name(), name));
        }
        return live;
    }

    /** Whether it is live, or was dropped and must still be read by a server that rebuilds. */
    public boolean needs(Segment segment) {
        return has(segment.name(), segment.version())
                || replayed().anyMatch(dropped -> dropped.id().equals(segment.id()));
    }

    /** A dropped one may have the name of a live one, so only ids tell them apart. */
    public List<Segment> allNeeded() {
        return Stream.concat(segmentsInOrder().stream(), replayed()).toList();
    }

    public Optional<Segment> neededById(String segmentId) {
        return allNeeded().stream()
                .filter(segment -> segment.id().equals(segmentId))
                .findFirst();
    }

    /** Those of the needed segments that have no sound copy. */
    public List<Segment> damaged() {
        Set<String> ids = upkeep.damage().segments().keySet();
        return ids.isEmpty()
                ? List.of()
                : allNeeded().stream()
                        .filter(segment -> ids.contains(segment.id()))
                        .toList();
    }

    private Stream<Segment> replayed() {
        return isUpsert() ? partitions.values().stream().flatMap(PartitionState::dropped) : Stream.empty();
    }

    public List<Segment> segmentsNamed(Collection<String> names) {
        return names.stream().map(name -> segment(name).segment()).toList();
    }

    /** Whether the segment that this commit added under this name is live. */
    public boolean has(String name, long version) {
        LiveSegment live = segments.get(name);
        return live != null && live.segment().version() == version;
    }

    public LineageEntry lineageEntry(String entryId) {
        LineageEntry entry = lineage.entries().get(entryId);
        if (entry == null) {
            throw new WinnowException(
                    ErrorCode.NOT_FOUND,
                    "Table %s has no lineage entry %s. An entry goes when its inputs' files do; GET /segments/%1$s/lineage lists the rest."
                            .formatted(name(), entryId));
        }
        return entry;
    }

    public PartitionState partition(int partition) {
        return partitions.getOrDefault(partition, PartitionState.UNUSED);
    }

    public TableState withConfig(long version, TableConfig next) {
        TableState table = new TableState(id, epoch, next, segments, partitions, cursors, upkeep, lineage);
        if (!Objects.equals(config.upsert(), next.upsert())) {
            for (int partition : partitions.keySet()) {
                table = table.then(partition, new Step.Rules(version, next.upsert()))
                        .withKeysChanged(partition, version);
            }
        }
        return table;
    }

    public TableState withAdded(long version, List<Segment> added) {
        TableState table = this;
        for (Map.Entry<Integer, List<Segment>> group : byPartition(added).entrySet()) {
            table = table.then(group.getKey(), new Step.Added(version, group.getValue()))
                    .withKeysChanged(group.getKey(), version);
        }
        return table.including(added);
    }

    /** @param removedRows how many rows the move removes on purpose */
    public TableState withMoved(Step.Moved move, long removedRows) {
        int partition = segment(move.inputs().get(0)).segment().partition();
        TableState table = withEach(move.inputs(), live -> live.rewritten(move.version()))
                .then(partition, move)
                .including(move.outputs());
        return removedRows == 0 ? table : table.withKeysChanged(partition, move.version());
    }

    public TableState withDropped(long version, List<Segment> dropped) {
        TableState table = withSegments(Persistent.map(segments).minusAll(Segment.names(dropped)))
                .withUpkeep(before -> before.without(Segment.names(dropped))
                        .withDamage(known ->
                                known.without(dropped.stream().map(Segment::id).toList())));
        for (Map.Entry<Integer, List<Segment>> group : byPartition(dropped).entrySet()) {
            table = table.then(group.getKey(), new Step.Dropped(version, group.getValue()));
            if (group.getValue().stream().anyMatch(gone -> !segment(gone.name()).empty())) {
                table = table.withKeysChanged(group.getKey(), version);
            }
        }
        return table;
    }

    /** The step makes every replica start again from a snapshot, without the segment's rows. */
    public TableState withAbandoned(long version, String segmentId, Damage.Loss loss) {
        TableState reported = withUpkeep(before -> before.withDamage(damage -> damage.after(segmentId, loss)));
        return isUpsert()
                ? reported.then(loss.partition(), new Step.Abandoned(version, segmentId))
                        .withKeysChanged(loss.partition(), version)
                : reported;
    }

    public TableState withSnapshot(int partition, SnapshotRef snapshot, List<String> emptied) {
        return withEmptied(emptied)
                .withPartition(partition, partition(partition).withSnapshot(snapshot));
    }

    public TableState withEmptied(List<String> names) {
        return withEach(names, LiveSegment::emptied);
    }

    public TableState withNotes(List<String> names, Map<String, String> notes) {
        return withEach(names, live -> live.noted(notes));
    }

    public TableState withCursors(Map<String, String> moved) {
        return new TableState(
                id, epoch, config, segments, partitions, Persistent.map(cursors).plusAll(moved), upkeep, lineage);
    }

    /** A table that is redefined keeps its place in its topic, so that no message is read twice or passed over. */
    public TableState withStreamOf(@Nullable TableState earlier) {
        if (earlier == null || !earlier.id.equals(id)) {
            return this;
        }
        Map<String, String> offsets = new TreeMap<>(earlier.cursors);
        offsets.keySet().removeIf(source -> !StreamState.isSource(source));
        return withCursors(offsets)
                .withUpkeep(
                        fresh -> fresh.withStream(earlier.upkeep.stream()).withRejections(earlier.upkeep.rejections()));
    }

    public TableState withUpkeep(UnaryOperator<Upkeep> change) {
        return new TableState(id, epoch, config, segments, partitions, cursors, change.apply(upkeep), lineage);
    }

    public TableState withLineage(Lineage next) {
        return new TableState(id, epoch, config, segments, partitions, cursors, upkeep, next);
    }

    public TableState withEntry(LineageEntry entry) {
        return withLineage(lineage.with(entry));
    }

    /** They keep their place in commit order. Counting as rewritten shuts out tasks that were planned on their names. */
    TableState withRestored(long version, List<Segment> restored) {
        return withAdded(version, restored).withEach(Segment.names(restored), live -> live.rewritten(version));
    }

    private TableState then(int partition, Step step) {
        PartitionState state = partitions.get(partition);
        // A journal starts with its rules, so that the fold needs nothing else.
        PartitionState begun =
                state == null ? PartitionState.UNUSED.then(new Step.Rules(step.version(), config.upsert())) : state;
        return withPartition(partition, begun.then(step));
    }

    private TableState withKeysChanged(int partition, long version) {
        return withPartition(partition, partition(partition).withKeysChanged(version));
    }

    private TableState including(List<Segment> added) {
        TableState table = this;
        for (Segment segment : added) {
            table = table.withSegments(Persistent.map(table.segments).plus(segment.name(), LiveSegment.added(segment)))
                    .withPartition(
                            segment.partition(),
                            table.partition(segment.partition()).withSequenceAfter(segment));
        }
        return table;
    }

    private TableState withEach(List<String> names, UnaryOperator<LiveSegment> change) {
        PSortedMap<String, LiveSegment> next = Persistent.map(segments);
        for (String name : names) {
            next = next.plus(name, change.apply(segment(name)));
        }
        return withSegments(next);
    }

    private TableState withSegments(Map<String, LiveSegment> next) {
        return new TableState(id, epoch, config, next, partitions, cursors, upkeep, lineage);
    }

    private TableState withPartition(int partition, PartitionState state) {
        return new TableState(
                id,
                epoch,
                config,
                segments,
                Persistent.map(partitions).plus(partition, state),
                cursors,
                upkeep,
                lineage);
    }

    /** Groups segments, keeping their order within each partition. */
    public static SortedMap<Integer, List<Segment>> byPartition(Collection<Segment> segments) {
        return segments.stream().collect(Collectors.groupingBy(Segment::partition, TreeMap::new, Collectors.toList()));
    }
}
