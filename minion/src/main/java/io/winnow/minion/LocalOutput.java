package io.winnow.minion;

import io.winnow.segment.SegmentFile;
import io.winnow.spi.execute.Output;
import io.winnow.table.validity.RowSources;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * An output with the origin of its rows, which the framework records and no plugin can set.
 *
 * @param sources of each row; only the rows of an upsert table need them
 */
record LocalOutput(
        SegmentFile file, int partition, Lot lot, RowSources.@Nullable OfOutput sources, Map<String, String> metadata)
        implements Output {
    @Override
    public long rows() {
        return file.rows();
    }

    @Override
    public long bytes() {
        return file.bytes();
    }

    @Override
    public Output withMetadata(String key, String value) {
        Map<String, String> next = new HashMap<>(metadata);
        next.put(key, value);
        return withOnly(next);
    }

    LocalOutput in(int newPartition) {
        return new LocalOutput(file, newPartition, lot, sources, metadata);
    }

    LocalOutput withOnly(Map<String, String> all) {
        return new LocalOutput(file, partition, lot, sources, Map.copyOf(all));
    }

    /** Without sources this adds the whole lot's rows, and the commit's row count notices an output that is missing. */
    void addSourcesTo(List<RoaringBitmap> inputs) {
        if (sources == null) {
            IntStream.range(0, inputs.size())
                    .forEach(index -> inputs.get(index).or(lot.copied().get(index)));
        } else if (sources instanceof RowSources.Ordered ordered) {
            ordered.runs().forEach(run -> inputs.get(run.input()).or(run.docIds()));
        } else {
            sources.forEach((input, docId) -> inputs.get(input).add(docId));
        }
    }

    /**
     * The same output in other files.
     *
     * @param docIds for each row of those files in turn, its position in this one
     */
    List<LocalOutput> copiedTo(List<SegmentFile> files, int newPartition, IntSupplier docIds) {
        List<LocalOutput> copies = new ArrayList<>();
        long[] pairs = sources == null ? null : pairs(sources);
        for (SegmentFile copy : files) {
            RowSources.Listed listed = null;
            if (pairs != null) {
                ByteBuffer moved = ByteBuffer.allocate(Math.toIntExact(copy.rows() * RowSources.Listed.BYTES_PER_ROW));
                while (moved.hasRemaining()) {
                    moved.putLong(pairs[docIds.getAsInt()]);
                }
                listed = new RowSources.Listed(moved.array());
            }
            copies.add(new LocalOutput(copy, newPartition, lot, listed, metadata));
        }
        return copies;
    }

    private static long[] pairs(RowSources.OfOutput sources) {
        LongStream.Builder pairs = LongStream.builder();
        sources.forEach((input, docId) -> pairs.add((long) input << Integer.SIZE | docId));
        return pairs.build().toArray();
    }
}
