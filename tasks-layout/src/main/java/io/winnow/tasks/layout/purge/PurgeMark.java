package io.winnow.tasks.layout.purge;

import io.winnow.spi.data.SegmentInfo;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * What a segment's metadata says of its last purge.
 *
 * @param rule the fingerprint of the predicate or purger
 * @param removalsThrough it holds no older version of a key that was purged up to this table version
 */
record PurgeMark(String rule, Instant time, long removalsThrough) {
    private static final String RULE = PurgeTask.TYPE + ".rule";
    private static final String TIME = PurgeTask.TYPE + ".time";
    private static final String REMOVALS_THROUGH = PurgeTask.TYPE + ".removalsThrough";

    /** Empty unless the mark is whole. A merge passes on only those parts on which its inputs agree. */
    static Optional<PurgeMark> of(SegmentInfo segment) {
        Map<String, String> metadata = segment.metadata();
        try {
            return Optional.of(new PurgeMark(
                    metadata.getOrDefault(RULE, ""),
                    Instant.ofEpochMilli(Long.parseLong(metadata.getOrDefault(TIME, ""))),
                    Long.parseLong(metadata.getOrDefault(REMOVALS_THROUGH, ""))));
        } catch (NumberFormatException partial) {
            return Optional.empty();
        }
    }

    Map<String, String> metadata() {
        return Map.of(
                RULE, rule, TIME, Long.toString(time.toEpochMilli()), REMOVALS_THROUGH, Long.toString(removalsThrough));
    }
}
