package io.winnow.spi.plan;

import java.time.Instant;

/**
 * The time before which a task has nothing left to do.
 *
 * @param level empty for a task without levels
 * @param bucketsBehind time buckets that are old enough and not done
 */
public record Watermark(String level, Instant at, long bucketsBehind) {}
