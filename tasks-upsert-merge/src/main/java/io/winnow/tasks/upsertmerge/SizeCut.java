package io.winnow.tasks.upsertmerge;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.execute.Output;

/**
 * The mark on an output that the size limit ended.
 *
 * <p>A group's size is only an estimate, so two segments that seem to fit in one output can come out as two again.
 * A clean marked segment is not merged again, and a merge leaves at most one output that is neither marked nor at the
 * row limit. So every merge removes invalid rows or lowers the number of segments that can still be merged.
 */
final class SizeCut {
    /** Its value is the limit in bytes. */
    static final String KEY = Marks.LAYOUT + "cutAtBytes";

    /** The output's rows. A copy that has lost some inherits both marks, and is no longer full. */
    private static final String ROWS = Marks.LAYOUT + "cutAtRows";

    private SizeCut() {}

    static Output mark(Output output, long maxBytes) {
        return output.withMetadata(KEY, Long.toString(maxBytes)).withMetadata(ROWS, Long.toString(output.rows()));
    }

    /** Whether the segment already filled this limit or a larger one. A mark that is not a number counts as none. */
    static boolean fills(SegmentInfo segment, long maxBytes) {
        String cutAt = segment.metadata().get(KEY);
        try {
            return cutAt != null
                    && maxBytes <= Long.parseLong(cutAt)
                    && Long.toString(segment.rows()).equals(segment.metadata().get(ROWS));
        } catch (NumberFormatException e) {
            return false;
        }
    }
}
