package io.winnow.server.metrics;

import io.winnow.cluster.metrics.Labels;
import io.winnow.cluster.metrics.Metric;
import io.winnow.cluster.metrics.Scrape;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.server.fold.Validity;
import java.util.Map;
import java.util.function.Supplier;

/**
 * @param folded the latest result of each partition that is online and has one
 * @param indexBytes of each partition that is online
 */
public record ServerMetrics(
        Supplier<Map<PartitionId, Validity>> folded,
        Supplier<Map<PartitionId, Long>> indexBytes,
        long indexLimitBytes) {
    private static final Metric PARTITIONS =
            Metric.gauge("winnow_server_partitions", "Partitions that are online and loaded.");
    private static final Metric KEYS =
            Metric.gauge("pinot_server_upsertPrimaryKeysCount_Value", "Keys in the index, tombstones included.");
    private static final Metric INDEX_BYTES =
            Metric.gauge("winnow_server_index_bytes", "Heap that the key index takes.");
    private static final Metric INDEX_LIMIT =
            Metric.gauge("winnow_server_index_limit_bytes", "Heap that all key indexes may take together.");

    public void report(Scrape scrape) {
        Map<PartitionId, Validity> partitions = folded.get();
        scrape.add(PARTITIONS, Labels.NONE, partitions.size());
        scrape.add(INDEX_LIMIT, Labels.NONE, indexLimitBytes);
        indexBytes.get().forEach((id, bytes) -> scrape.add(INDEX_BYTES, labels(id), bytes));
        partitions.forEach((id, validity) -> {
            if (validity.rules() != null) {
                // Each key has exactly one valid row, so the index itself need not be locked.
                long keys = validity.segments().values().stream()
                        .mapToLong(segment -> segment.valid().getLongCardinality())
                        .sum();
                scrape.add(KEYS, labels(id), keys);
            }
        });
    }

    private static Labels labels(PartitionId id) {
        return Labels.of(id.table().name()).with("partition", id.partition());
    }
}
