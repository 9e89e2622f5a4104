package io.winnow.tasks.layout.refresh;

import io.winnow.spi.data.Granularity;
import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TimeRange;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where segments end. Its three parts are recorded and compared together, because one cut settles them all.
 *
 * @param granularity null for a single bucket that holds all time
 */
record Cutting(@Nullable Granularity granularity, List<String> dimensions, SegmentSize size) {
    /** The most segments that one subtask writes. All of them are on the minion's disk at once, and in one commit. */
    static final int MAX_OUTPUTS = 10_000;

    /** What every mark starts with that tells why a segment ends where it does, whichever task set it. */
    private static final String ANY_CUT = Marks.LAYOUT + "cut";

    private static final String PART = Marks.CUT_BY + ".";
    private static final String RUN = PART + "run";

    static boolean hasCut(SegmentInfo segment) {
        return segment.metadata().containsKey(RUN);
    }

    /** These still hold for a copy in another order. Without them, a merging task would take the copy again. */
    static Map<String, String> marksOn(SegmentInfo segment) {
        Map<String, String> marks = new HashMap<>(segment.metadata());
        marks.keySet().removeIf(key -> !key.startsWith(ANY_CUT));
        return marks;
    }

    static Optional<RunMark> runOf(SegmentInfo segment) {
        return Optional.ofNullable(segment.metadata().get(RUN)).flatMap(RunMark::parse);
    }

    /** Parts that are not set have empty marks, since a segment that stays can gain marks but not lose them. */
    Map<String, String> marks(RunMark run) {
        Map<String, String> marks = new HashMap<>(Map.of(Marks.CUT_BY, settingNames(), RUN, run.toString()));
        parts().forEach((setting, value) -> marks.put(PART + setting, value));
        return marks;
    }

    List<Difference> differences(SegmentInfo segment) {
        List<Difference> found = new ArrayList<>();
        parts().forEach((setting, wanted) -> {
            String actual = recorded(segment, setting);
            if (!wanted.equals(actual)) {
                found.add(Difference.of(setting, wanted, actual));
            }
        });
        return found;
    }

    /** The start of the bucket of the segment's first row. Segments without a time share the last bucket of all. */
    Instant firstBucket(SegmentInfo segment) {
        return bucket(segment, TimeRange::start);
    }

    Instant lastBucket(SegmentInfo segment) {
        return bucket(segment, TimeRange::end);
    }

    /** From one bucket's start to another's. It is only about right for months, which differ in length. */
    long bucketsBetween(Instant first, Instant last) {
        return granularity == null || first.equals(last)
                ? 0
                : Duration.between(first, last).dividedBy(Duration.between(first, granularity.end(first)));
    }

    String settingNames() {
        return parts().entrySet().stream()
                .filter(part -> !part.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .collect(Collectors.joining(", "));
    }

    private Instant bucket(SegmentInfo segment, Function<TimeRange, Instant> time) {
        TimeRange range = segment.timeRange();
        return granularity == null || range == null ? Instant.MAX : granularity.start(time.apply(range));
    }

    private static String recorded(SegmentInfo segment, String setting) {
        return segment.metadata().getOrDefault(PART + setting, "");
    }

    private Map<String, String> parts() {
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put(RefreshSettings.GRANULARITY.key(), Objects.toString(granularity, ""));
        parts.put(RefreshSettings.DIMENSIONS.key(), String.join(",", dimensions));
        parts.put(RefreshSettings.TARGET_ROWS.key(), "");
        parts.put(RefreshSettings.MAX_ROWS.key(), "");
        parts.put(size.settingName(), Long.toString(size.target()));
        return parts;
    }
}
