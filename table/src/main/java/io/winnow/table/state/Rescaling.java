package io.winnow.table.state;

import io.winnow.table.config.TableConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A table whose segments are all divided, seen in its next epoch. No file changes, and no row's validity does. */
public record Rescaling(TableState before, PendingRescale pending) {
    public TableRef ref() {
        return new TableRef(before.name(), before.id(), before.epoch() + 1);
    }

    /** The segment under its new partition. It keeps its name. */
    public Segment relabelled(Segment segment) {
        return new Segment(
                segment.id(),
                segment.name(),
                pending.newPartition(segment.metadata()).orElseThrow(),
                ref().epoch(),
                segment.sequence(),
                segment.rows(),
                segment.bytes(),
                segment.crc(),
                segment.file(),
                segment.timeRange(),
                segment.version(),
                segment.committedAt(),
                segment.undivided().metadata());
    }

    /** @param snapshots two for each new partition of an upsert table that has segments */
    public TableState after(long version, TableConfig config, Map<Integer, List<SnapshotRef>> snapshots) {
        Map<String, LiveSegment> segments = new HashMap<>();
        before.segments()
                .forEach((name, live) -> segments.put(
                        name,
                        new LiveSegment(relabelled(live.segment()), live.rewrittenAt(), live.empty(), live.notes())));
        Map<Integer, List<Segment>> byPartition = TableState.byPartition(
                before.segmentsInOrder().stream().map(this::relabelled).toList());
        // A sequence is part of a name, and a segment of any partition may now carry any old partition's name.
        long nextSequence = before.partitions().values().stream()
                .mapToLong(PartitionState::nextSequence)
                .max()
                .orElse(0);
        Map<Integer, PartitionState> partitions = new HashMap<>();
        for (int partition = 0; partition < pending.partitions(); partition++) {
            List<SnapshotRef> start = snapshots.get(partition);
            partitions.put(
                    partition,
                    start != null
                            ? new PartitionState(
                                    nextSequence, start, List.of(), start.get(0).version(), version)
                            : new PartitionState(
                                    nextSequence,
                                    List.of(),
                                    List.of(
                                            new Step.Rules(version, config.upsert()),
                                            new Step.Added(version, byPartition.getOrDefault(partition, List.of()))),
                                    0,
                                    version));
        }
        return new TableState(
                before.id(),
                ref().epoch(),
                config,
                segments,
                partitions,
                before.cursors(),
                before.upkeep().withRescale(null),
                before.lineage());
    }
}
