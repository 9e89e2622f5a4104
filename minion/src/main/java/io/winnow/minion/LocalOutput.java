package io.winnow.minion;

import io.winnow.segment.SegmentFile;
import io.winnow.spi.execute.Output;
import io.winnow.table.validity.RowSources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
}
