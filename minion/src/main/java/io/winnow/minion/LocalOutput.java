package io.winnow.minion;

import io.winnow.segment.SegmentFile;
import io.winnow.spi.execute.Output;
import io.winnow.table.validity.RowSources;
import java.util.HashMap;
import java.util.Map;

/** An output with the source of each of its rows, which the framework records and no plugin can set. */
record LocalOutput(SegmentFile file, RowSources.OfOutput sources, Map<String, String> metadata) implements Output {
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
        return new LocalOutput(file, sources, Map.copyOf(next));
    }
}
