package io.winnow.segment;

import java.nio.file.Path;

/**
 * A finished segment on local disk.
 *
 * @param crc as {@link Crc#of} gives it
 */
public record SegmentFile(Path path, long rows, long bytes, long crc) {}
