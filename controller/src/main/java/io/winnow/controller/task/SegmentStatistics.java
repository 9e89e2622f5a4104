package io.winnow.controller.task;

import io.winnow.query.StatisticsFilter;
import io.winnow.segment.ColumnStatistics;
import io.winnow.segment.ValueRange;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.state.Segment;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalFile;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds segments against a filter. A file never changes, so what its footer said is kept. Safe for many threads. */
public final class SegmentStatistics {
    private static final Logger LOG = LoggerFactory.getLogger(SegmentStatistics.class);
    private static final int MAX_KEPT = 100_000;

    private record Key(String file, Column column) {}

    private final DeepStore store;
    private final Map<Key, ColumnStatistics> kept;

    public SegmentStatistics(DeepStore store) {
        this(store, MAX_KEPT);
    }

    /** @param maxKept columns of segments */
    SegmentStatistics(DeepStore store, int maxKept) {
        this.store = store;
        this.kept = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
            private static final long serialVersionUID = 1L;

            @Override
            protected boolean removeEldestEntry(Map.Entry<Key, ColumnStatistics> eldest) {
                return size() > maxKept;
            }
        });
    }

    DeepStore store() {
        return store;
    }

    /** The file is not opened if the segment's time range is enough to rule it out. */
    boolean mayMatch(StatisticsFilter filter, Segment segment, @Nullable String timeColumn) {
        TimeRange range = segment.timeRange();
        return filter.mayMatch(column -> range != null
                                && column.type() == DataType.TIMESTAMP
                                && column.name().equals(timeColumn)
                        ? new ColumnStatistics(true, true, new ValueRange(range.start(), range.end()))
                        : ColumnStatistics.UNKNOWN)
                && mayMatchByFooter(filter, segment);
    }

    /** A footer that cannot be read rules nothing out. The task then meets the fault, and may find a sound copy. */
    private boolean mayMatchByFooter(StatisticsFilter filter, Segment segment) {
        Map<Column, ColumnStatistics> known = new HashMap<>();
        filter.columns()
                .forEach(column -> known.computeIfAbsent(column, same -> kept.get(new Key(segment.file(), column))));
        List<Column> missing = filter.columns().stream()
                .filter(column -> !known.containsKey(column))
                .toList();
        try {
            List<ColumnStatistics> read = missing.isEmpty() ? List.of() : readFooter(segment, missing);
            for (int index = 0; index < read.size(); index++) {
                known.put(missing.get(index), read.get(index));
                kept.put(new Key(segment.file(), missing.get(index)), read.get(index));
            }
        } catch (IOException e) {
            LOG.debug("Cannot read the statistics of {}", segment.name(), e);
        }
        return filter.mayMatch(column -> known.getOrDefault(column, ColumnStatistics.UNKNOWN));
    }

    private List<ColumnStatistics> readFooter(Segment segment, List<Column> columns) throws IOException {
        try (LocalFile footer = store.localFooter(segment.file())) {
            return ColumnStatistics.read(footer.path(), columns);
        }
    }
}
