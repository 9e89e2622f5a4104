package io.winnow.server.metrics;

import io.winnow.cluster.metrics.Labels;
import io.winnow.cluster.metrics.Metric;
import io.winnow.cluster.metrics.Scrape;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.server.fold.Validity;
import java.util.Map;
import java.util.function.Supplier;

/** @param folded the latest result of each partition that is online and has one */
public record ServerMetrics(Supplier<Map<PartitionId, Validity>> folded) {
    private static final Metric PARTITIONS =
            Metric.gauge("winnow_server_partitions", "Partitions that are online and loaded.");
    private static final Metric KEYS =
            Metric.gauge("pinot_server_upsertPrimaryKeysCount_Value", "Keys in the index, tombstones included.");

    public void report(Scrape scrape) {
        Map<PartitionId, Validity> partitions = folded.get();
        scrape.add(PARTITIONS, Labels.NONE, partitions.size());
        partitions.forEach((id, validity) -> {
            if (validity.rules() != null) {
                // Each key has exactly one valid row, so the index itself need not be locked.
                long keys = validity.segments().values().stream()
                        .mapToLong(segment -> segment.valid().getLongCardinality())
                        .sum();
                scrape.add(KEYS, Labels.of(id.table().name()).with("partition", id.partition()), keys);
            }
        });
    }
}
