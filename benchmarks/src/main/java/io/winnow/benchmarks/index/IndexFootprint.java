package io.winnow.benchmarks.index;

import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.harness.Fork;
import io.winnow.server.fold.IndexMemory;
import io.winnow.server.fold.PartitionFold;
import io.winnow.spi.data.DataType;
import io.winnow.table.state.Step;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a whole fold takes, bitmaps included, in bytes a key and in a JVM of its own. On the heap it is the growth of
 * what a full collection leaves. Off the heap it is the growth of the process's resident memory, as the heap is
 * resident from the start; without Linux's figure for that, it is the growth of direct and mapped buffers.
 *
 * <p>The heap has only 64 bytes a key and 32 MB, so no moment between the samples can need more.
 */
public final class IndexFootprint {
    static final int TARGET_BYTES_PER_KEY = 64;

    private static final long BASE_HEAP_BYTES = 32L << 20;
    private static final Path STATUS = Path.of("/proc/self/status");

    /** @param peak the highest sum after any append, from a quarter of the keys onwards */
    record Result(double loadedOnHeap, double loadedOffHeap, double grown, double peak) {}

    private record Usage(long heap, long offHeap) {
        static Usage now() throws IOException {
            System.gc();
            return new Usage(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(), resident());
        }

        Usage since(Usage start) {
            return new Usage(heap - start.heap, Math.max(0, offHeap - start.offHeap));
        }

        double per(long keys) {
            return (double) (heap + offHeap) / keys;
        }
    }

    private IndexFootprint() {}

    static Result measure(Path folder, KeyedPartition partition) throws IOException, InterruptedException {
        long heap = ((long) partition.keys() * TARGET_BYTES_PER_KEY + BASE_HEAP_BYTES) >> 20;
        String output = Fork.run(Fork.java(
                        List.of("-XX:+UseG1GC", "-Xms" + heap + "m", "-Xmx" + heap + "m", "-XX:+AlwaysPreTouch"),
                        IndexFootprint.class,
                        List.of(
                                folder.toString(),
                                partition.keyType.name(),
                                Integer.toString(partition.keys() / KeyedPartition.SEGMENTS))))
                .output();
        double[] figures = output.lines().mapToDouble(Double::parseDouble).toArray();
        return new Result(figures[0], figures[1], figures[2], figures[3]);
    }

    public static void main(String[] arguments) throws IOException {
        KeyedPartition partition = new KeyedPartition(
                Path.of(arguments[0]), DataType.valueOf(arguments[1]), Integer.parseInt(arguments[2]));
        Snapshot snapshot = partition.snapshot();
        byte[] stored = KeyedPartition.encode(snapshot);
        // Classes and the codec's library are no part of the index.
        KeyedPartition.decode(stored, snapshot);
        appendTo(emptyFold(partition), partition, snapshot.segments().get(0));
        Usage start = Usage.now();
        load(partition, stored, snapshot, start);
        grow(partition, snapshot, start);
        Reference.reachabilityFence(stored);
    }

    private static void load(KeyedPartition partition, byte[] stored, Snapshot snapshot, Usage start)
            throws IOException {
        PartitionFold fold =
                PartitionFold.restore(KeyedPartition.decode(stored, snapshot), partition, IndexMemory.unlimited());
        Usage usage = Usage.now().since(start);
        Reference.reachabilityFence(fold);
        System.out.println((double) usage.heap() / partition.keys());
        System.out.println((double) usage.offHeap() / partition.keys());
    }

    private static void grow(KeyedPartition partition, Snapshot snapshot, Usage start) throws IOException {
        PartitionFold fold = emptyFold(partition);
        double latest = 0;
        double peak = 0;
        for (SegmentValidity segment : snapshot.segments()) {
            appendTo(fold, partition, segment);
            long keys = fold.validity().segments().values().stream()
                    .mapToLong(each -> each.valid().getLongCardinality())
                    .sum();
            if (keys >= partition.keys() / 4) {
                latest = Usage.now().since(start).per(keys);
                peak = Math.max(peak, latest);
            }
        }
        Disagreement.requireEqual(
                "the appends give the snapshot's bitmaps",
                true,
                snapshot.segments()
                        .equals(List.copyOf(fold.validity().segments().values())));
        System.out.println(latest);
        System.out.println(peak);
    }

    private static PartitionFold emptyFold(KeyedPartition partition) throws IOException {
        PartitionFold fold = new PartitionFold(IndexMemory.unlimited());
        fold.apply(new Step.Rules(0, KeyedPartition.RULES), partition);
        return fold;
    }

    private static void appendTo(PartitionFold fold, KeyedPartition partition, SegmentValidity segment)
            throws IOException {
        fold.apply(new Step.Added(segment.segment().version(), List.of(segment.segment())), partition);
    }

    private static long resident() throws IOException {
        if (!Files.exists(STATUS)) {
            return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                    .mapToLong(BufferPoolMXBean::getMemoryUsed)
                    .sum();
        }
        try (Stream<String> lines = Files.lines(STATUS)) {
            return lines.filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
                    .sum();
        }
    }
}
