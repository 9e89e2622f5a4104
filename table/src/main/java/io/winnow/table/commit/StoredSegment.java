package io.winnow.table.commit;

import io.winnow.spi.data.TimeRange;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file that is in the deep store and not yet in a table. It gets its name when it is committed. */
public record StoredSegment(
        String id,
        String file,
        int partition,
        long rows,
        long bytes,
        long crc,
        @Nullable TimeRange timeRange,
        Map<String, String> metadata) {
    static StoredSegment of(Segment upload) {
        return new StoredSegment(
                upload.id(),
                upload.file(),
                upload.partition(),
                upload.rows(),
                upload.bytes(),
                upload.crc(),
                upload.timeRange(),
                upload.metadata());
    }

    Segment named(String name, long sequence, TableState table, LogState before, Instant now) {
        return new Segment(
                id,
                name,
                partition,
                table.epoch(),
                sequence,
                rows,
                bytes,
                crc,
                file,
                timeRange,
                before.version() + 1,
                now,
                metadata);
    }
}
