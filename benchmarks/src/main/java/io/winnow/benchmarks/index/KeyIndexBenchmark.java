package io.winnow.benchmarks.index;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.server.fold.IndexMemory;
import io.winnow.server.fold.PartitionFold;
import io.winnow.server.fold.StoredRows;
import io.winnow.spi.data.DataType;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** 20 million UUID keys in one partition, as text and as the UUID type. Each contestant has one thread. */
public final class KeyIndexBenchmark implements Benchmark {
    private static final int KEYS_PER_SEGMENT = 500_000;

    @Override
    public String name() {
        return "key-index";
    }

    @Override
    public String summary() {
        return "A server's key index: bytes a key, and its load from a snapshot beside filling a HashMap";
    }

    /** These suit the HashMap, which fills with no collection. G1, a server's default, makes it several times slower. */
    @Override
    public List<String> jvmOptions() {
        return List.of(
                "-XX:+UseParallelGC",
                "-Xms9g",
                "-Xmx9g",
                "-Xmn5g",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages");
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        List<Figure> figures = new ArrayList<>();
        int keys = bench.scaled(KEYS_PER_SEGMENT);
        for (DataType type : List.of(DataType.STRING, DataType.UUID)) {
            Path folder = bench.cached(
                    "keys-" + type.name().toLowerCase(Locale.ROOT) + "-" + keys,
                    made -> new KeyedPartition(made, type, keys).write());
            KeyedPartition partition = new KeyedPartition(folder, type, keys);
            bench.note("measuring " + type + " keys");
            figures.addAll(memory(type + " keys: ", IndexFootprint.measure(folder, partition)));
            figures.addAll(new Loads(partition).run(bench.withAtMost(0, 3), type + " keys: "));
        }
        return figures;
    }

    private static List<Figure> memory(String label, IndexFootprint.Result result) {
        String unit = "bytes a key";
        Series on = Series.once("on the heap", unit, result.loadedOnHeap());
        Series off = Series.once("off the heap", unit, result.loadedOffHeap());
        return List.of(
                new Figure(label + "memory after a load", on.median() + off.median(), unit, null, List.of(on, off))
                        .atMost(IndexFootprint.TARGET_BYTES_PER_KEY),
                Figure.of(Series.once(label + "memory after 40 appends", unit, result.grown()))
                        .atMost(IndexFootprint.TARGET_BYTES_PER_KEY),
                Figure.of(Series.once(label + "the most on the way there", unit, result.peak())));
    }

    /** Every index that is loaded is then given the probe, and all must reach the same bitmaps. */
    private static final class Loads {
        private final KeyedPartition partition;
        private final Snapshot snapshot;
        private final Segment probe;
        private @Nullable List<RoaringBitmap> agreed;

        Loads(KeyedPartition partition) throws IOException {
            this.partition = partition;
            this.snapshot = partition.snapshot();
            this.probe = partition.probe();
        }

        List<Figure> run(Bench bench, String label) throws Exception {
            byte[] stored = KeyedPartition.encode(snapshot);
            Callable<Snapshot> decoded = () -> KeyedPartition.decode(stored, snapshot);
            List<Series> files = bench.inTurn(
                    peer("HashMap, from files", () -> HashMapIndex.fromFiles(partition, decoded.call())),
                    winnow("Winnow, from files", decoded, partition));
            KeysInMemory keys = new KeysInMemory(partition, snapshot);
            List<Series> memory = bench.withAtMost(0, 1)
                    .inTurn(
                            peer("HashMap, from memory", () -> HashMapIndex.fromMemory(partition, keys.segments)),
                            winnow("Winnow, from memory", () -> snapshot, keys));
            return List.of(
                    Figure.ratio(label + "load, both from the snapshot and its files", files.get(0), files.get(1))
                            .atLeast(2),
                    Figure.ratio(label + "load, both with the keys in memory", memory.get(0), memory.get(1)),
                    Figure.ratio(label + "load, only the HashMap with the keys in memory", memory.get(0), files.get(1))
                            .atLeast(2));
        }

        private Contestant winnow(String name, Callable<Snapshot> source, StoredRows rows) {
            return new Contestant(name, folder -> {
                long start = System.nanoTime();
                PartitionFold fold = PartitionFold.restore(source.call(), rows, IndexMemory.unlimited());
                double seconds = (System.nanoTime() - start) / 1e9;
                fold.apply(new Step.Added(probe.version(), List.of(probe)), rows);
                requireAgreed(
                        name,
                        fold.validity().segments().values().stream()
                                .map(SegmentValidity::valid)
                                .toList());
                return seconds;
            });
        }

        private Contestant peer(String name, Callable<HashMapIndex> fill) {
            return new Contestant(name, folder -> {
                long start = System.nanoTime();
                HashMapIndex index = fill.call();
                double seconds = (System.nanoTime() - start) / 1e9;
                Disagreement.requireEqual("the keys of " + name, partition.keys(), index.size());
                requireAgreed(
                        name, index.validAfter(SegmentKeys.of(partition, SegmentValidity.allValid(probe)), snapshot));
                return seconds;
            });
        }

        private void requireAgreed(String name, List<RoaringBitmap> valid) {
            if (agreed == null) {
                agreed = valid;
            }
            Disagreement.requireEqual(name + " has the first HashMap's bitmaps", true, agreed.equals(valid));
        }
    }
}
