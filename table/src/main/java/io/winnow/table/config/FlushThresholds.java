package io.winnow.table.config;

import io.winnow.spi.settings.Units;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * How far the small segments of a stream are folded. As in Pinot, one measure of size counts, and the time.
 *
 * @param limit in rows or bytes, as the measure says
 * @param timeMs how long after its first row a segment takes further ones
 */
public record FlushThresholds(Measure measure, long limit, long timeMs) {
    /** What the limit counts. */
    public enum Measure {
        /** Rows, shared among the partitions on one server. */
        SERVER_ROWS,
        SEGMENT_ROWS,
        SEGMENT_BYTES
    }

    private static final String PREFIX = "realtime.segment.flush.";
    // Each list has the present spelling first, which wins over the older ones.
    private static final List<String> ROWS = keys("threshold.rows", "threshold.size", "threshold.size.llc");
    private static final List<String> SEGMENT_ROWS = keys("threshold.segment.rows");
    private static final List<String> BYTES = keys("threshold.segment.size", "desired.size");
    private static final List<String> TIME = keys("threshold.time", "threshold.time.llc");

    private static final long DEFAULT_ROWS = 5_000_000;
    private static final long DEFAULT_BYTES = 200L << 20;
    private static final Duration DEFAULT_TIME = Duration.ofHours(6);
    private static final Duration MAX_TIME = Duration.ofDays(3_650);

    /** Reads the {@code realtime.segment.flush.*} keys of a stream's map. */
    static FlushThresholds parse(Section stream) {
        stream.ignore(
                "segments are folded by their real rows and bytes, with no estimate and no random spread",
                PREFIX + "autotune.initialRows",
                PREFIX + "threshold.variance.fraction");
        String rowsKey = spelling(stream, ROWS);
        String segmentRowsKey = spelling(stream, SEGMENT_ROWS);
        String bytesKey = spelling(stream, BYTES);
        Integer rows = stream.integer(rowsKey, 0, Integer.MAX_VALUE);
        Integer segmentRows = stream.integer(segmentRowsKey, 0, Integer.MAX_VALUE);
        Long bytes = stream.parsed(bytesKey, Units::parseSize);
        Duration time = stream.parsed(spelling(stream, TIME), FlushThresholds::parseTime);
        long timeMs = (time == null ? DEFAULT_TIME : time).toMillis();
        if (rows != null && rows > 0) {
            stream.ignore(rowsKey + " comes first; set that to 0", segmentRowsKey, bytesKey);
            return new FlushThresholds(Measure.SERVER_ROWS, rows, timeMs);
        }
        if (segmentRows != null && segmentRows > 0) {
            stream.ignore(segmentRowsKey + " comes first; remove that", bytesKey);
            return new FlushThresholds(Measure.SEGMENT_ROWS, segmentRows, timeMs);
        }
        if (bytes != null && bytes > 0) {
            return new FlushThresholds(Measure.SEGMENT_BYTES, bytes, timeMs);
        }
        return rows == null
                ? new FlushThresholds(Measure.SERVER_ROWS, DEFAULT_ROWS, timeMs)
                : new FlushThresholds(Measure.SEGMENT_BYTES, DEFAULT_BYTES, timeMs);
    }

    /** The first of a setting's spellings that is given. */
    private static String spelling(Section stream, List<String> keys) {
        List<String> given = keys.stream().filter(stream::has).toList();
        given.stream().skip(1).forEach(older -> stream.ignore(given.get(0) + " takes its place", older));
        return (given.isEmpty() ? keys : given).get(0);
    }

    private static Duration parseTime(String text) {
        String expected =
                "expected a period such as 6h or 1d12h, or milliseconds, from 1s to " + MAX_TIME.toDays() + "d";
        return Periods.parse(text, Duration.ofSeconds(1), MAX_TIME, expected);
    }

    private static List<String> keys(String... suffixes) {
        return Stream.of(suffixes).map(suffix -> PREFIX + suffix).toList();
    }
}
