package io.winnow.benchmarks.scale;

import io.winnow.benchmarks.harness.Contestant;
import io.winnow.spi.data.TableType;
import io.winnow.table.log.LogLoader;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PartitionState;
import io.winnow.table.state.TableState;
import io.winnow.table.store.LocalStore;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a settled table's metadata takes.
 *
 * @param heapBytes the log's state once loaded, which is all that a controller keeps for a segment
 * @param snapshotBytes the newest snapshot of each partition
 * @param secondsPerCommit the time to write a manifest, divided among the commits between two
 */
record Footprint(int segments, long heapBytes, long manifestBytes, long snapshotBytes, double secondsPerCommit) {
    static Footprint of(OrdersCluster cluster, Path scratch) throws Exception {
        long before = heapInUse();
        LogState state = cluster.load();
        long heap = heapInUse() - before;
        TableState table = state.table(TableType.REALTIME);
        long snapshots = 0;
        for (PartitionState partition : table.partitions().values()) {
            String newest =
                    partition.snapshots().get(partition.snapshots().size() - 1).file();
            snapshots += Files.size(cluster.store().resolve(newest));
        }
        LocalStore store = new LocalStore(scratch);
        // The first may include compiling.
        List<Double> seconds = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            seconds.add(Contestant.time(() -> store.putAndReadBack("manifest", LogLoader.MANIFEST.encode(state))));
        }
        return new Footprint(
                table.segments().size(),
                heap,
                Files.size(scratch.resolve("manifest")),
                snapshots,
                seconds.get(1) / TableLog.commitsPerManifest(state));
    }

    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
