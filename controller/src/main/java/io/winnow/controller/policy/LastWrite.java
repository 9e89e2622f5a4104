package io.winnow.controller.policy;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** When the newest of a segment's rows reached its table. A rewrite is not a write, so it hands this on. */
public final class LastWrite {
    private LastWrite() {}

    public static Instant of(SegmentInfo segment) {
        String mark = segment.metadata().getOrDefault(Marks.LAST_WRITE, "");
        return mark.matches("\\d{1,18}")
                ? Collections.min(List.of(Instant.ofEpochMilli(Long.parseLong(mark)), segment.committedAt()))
                : segment.committedAt();
    }

    /** The metadata of an output of these inputs. With none, it is that of a new write. */
    public static Map<String, String> marked(Map<String, String> metadata, List<SegmentInfo> inputs) {
        Map<String, String> marked = new TreeMap<>(metadata);
        marked.remove(Marks.LAST_WRITE);
        inputs.stream()
                .map(LastWrite::of)
                .max(Comparator.naturalOrder())
                .ifPresent(time -> marked.put(Marks.LAST_WRITE, Long.toString(time.toEpochMilli())));
        return marked;
    }
}
