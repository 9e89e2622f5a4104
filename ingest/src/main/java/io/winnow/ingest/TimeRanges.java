package io.winnow.ingest;

import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.config.Field;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.value.DateTimeFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the span of a segment's time column. */
public final class TimeRanges {
    /** Text sorts "9" after "10", and floating-point statistics may hold NaN, so those columns are scanned. */
    private static final Set<DataType> ORDERED_TYPES = EnumSet.of(DataType.INT, DataType.LONG, DataType.TIMESTAMP);

    private TimeRanges() {}

    /**
     * Null if the table has no time column, or the segment has only nulls in it.
     *
     * @throws IllegalArgumentException if a value does not fit the column's format
     */
    public static @Nullable TimeRange of(Path segment, Schema schema, TableConfig config) throws IOException {
        Integer timeFieldId = config.timeFieldId();
        if (timeFieldId == null) {
            return null;
        }
        Field field = schema.field(timeFieldId);
        DateTimeFormat format = DateTimeFormat.of(field);
        try (SegmentReader reader = SegmentReader.open(segment)) {
            if (format.keepsOrder() && ORDERED_TYPES.contains(field.type())) {
                return reader.range(field.column())
                        .map(range -> new TimeRange(format.toInstant(range.min()), format.toInstant(range.max())))
                        .orElse(null);
            }
            return scan(reader.read(List.of(field.column()), null), format);
        }
    }

    private static @Nullable TimeRange scan(RowCursor rows, DateTimeFormat format) throws IOException {
        Instant start = Instant.MAX;
        Instant end = Instant.MIN;
        while (rows.next()) {
            Object value = rows.get(0);
            if (value != null) {
                Instant time = format.toInstant(value);
                start = time.isBefore(start) ? time : start;
                end = time.isAfter(end) ? time : end;
            }
        }
        return end.isBefore(start) ? null : new TimeRange(start, end);
    }
}
