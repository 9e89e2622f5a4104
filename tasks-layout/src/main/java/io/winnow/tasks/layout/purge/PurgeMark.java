package io.winnow.tasks.layout.purge;

import io.winnow.spi.data.SegmentInfo;
import java.time.Instant;
import java.util.Map;

/**
 * What a segment's metadata says of its last purge. A merge passes on only those entries on which its inputs agree, so
 * each may be missing.
 *
 * @param rule the fingerprint of the predicate or purger, or empty text if the segment has not been checked
 * @param removalsThrough it holds no older version of a key that was purged up to this table version
 */
record PurgeMark(String rule, Instant time, long removalsThrough) {
    private static final String RULE = PurgeTask.TYPE + ".rule";
    private static final String TIME = PurgeTask.TYPE + ".time";
    private static final String REMOVALS_THROUGH = PurgeTask.TYPE + ".removalsThrough";

    static PurgeMark of(SegmentInfo segment) {
        long time = numberOrZero(segment, TIME);
        return new PurgeMark(
                time == 0 ? "" : segment.metadata().getOrDefault(RULE, ""),
                Instant.ofEpochMilli(time),
                numberOrZero(segment, REMOVALS_THROUGH));
    }

    Map<String, String> metadata() {
        return Map.of(
                RULE, rule, TIME, Long.toString(time.toEpochMilli()), REMOVALS_THROUGH, Long.toString(removalsThrough));
    }

    private static long numberOrZero(SegmentInfo segment, String key) {
        String text = segment.metadata().getOrDefault(key, "");
        return text.matches("\\d{1,18}") ? Long.parseLong(text) : 0;
    }
}
