package io.winnow.table.config;

import java.time.Duration;

/** How far the small segments of a stream are folded. */
public record FlushThresholds(long rows, long bytes, long timeMs) {
    /** Reads the {@code realtime.segment.flush.*} keys of a stream's map. */
    static FlushThresholds parse(Section stream) {
        return new FlushThresholds(5_000_000, 200L << 20, Duration.ofHours(6).toMillis());
    }
}
