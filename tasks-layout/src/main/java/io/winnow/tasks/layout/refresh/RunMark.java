package io.winnow.tasks.layout.refresh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.spi.data.SegmentInfo;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names a run: the segments that one subtask cut from one time bucket. Ranges of one run do not overlap.
 *
 * @param rows of the whole run, when it was cut
 */
record RunMark(String id, long rows) {
    private static final Pattern SYNTAX = Pattern.compile("(\\w+)/(\\d{1,18})");

    /** No segment is rewritten twice, so the inputs' names tell subtasks apart. */
    static RunMark of(List<SegmentInfo> inputs, @Nullable Long bucket, long rows) {
        String origin = inputs.stream().map(SegmentInfo::name).toList() + " " + bucket;
        return new RunMark(
                Long.toHexString(UUID.nameUUIDFromBytes(origin.getBytes(UTF_8)).getLeastSignificantBits()), rows);
    }

    static Optional<RunMark> parse(String text) {
        Matcher matcher = SYNTAX.matcher(text);
        return matcher.matches()
                ? Optional.of(new RunMark(matcher.group(1), Long.parseLong(matcher.group(2))))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return id + "/" + rows;
    }
}
