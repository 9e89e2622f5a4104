package io.winnow.controller.policy;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.DataType;
import io.winnow.spi.data.Granularity;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.table.value.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Partition ids and spans of time. Where there are none of a kind, all of that kind are meant. */
public record PartitionList(Set<Integer> ids, List<TimeSpan> spans) {
    private static final String EXPECTED = "expected ids such as 0, time buckets such as 2026-01, 2026-01-31 or"
            + " 2026-01-31T09, or intervals such as 2026-01-01/2027-01-01, separated by commas";

    /** A bucket is written as the beginning of this text, and its length tells its size. */
    private static final String TEMPLATE = "0000-01-01T00:00";

    private static final Map<Integer, Granularity> BUCKETS = Map.of(
            "2026-01".length(), Granularity.parse("MONTH"),
            "2026-01-31".length(), Granularity.DAY,
            "2026-01-31T09".length(), Granularity.parse("HOUR"));

    public static PartitionList parse(String text) {
        Set<Integer> ids = new TreeSet<>();
        List<TimeSpan> spans = new ArrayList<>();
        for (String item : text.isEmpty() ? new String[0] : text.split("\\s*,\\s*", -1)) {
            try {
                if (item.matches("\\d{1,9}")) {
                    ids.add(Integer.valueOf(item));
                } else {
                    spans.add(span(item));
                }
            } catch (DateTimeException | IllegalArgumentException e) {
                throw new IllegalArgumentException(EXPECTED + ", and not \"" + item + "\"", e);
            }
        }
        return new PartitionList(Collections.unmodifiableSet(ids), List.copyOf(spans));
    }

    private static TimeSpan span(String item) {
        String[] ends = item.split("/", -1);
        if (ends.length == 1 && BUCKETS.containsKey(item.length())) {
            Instant start = time(item);
            return new TimeSpan(
                    start, requireNonNull(BUCKETS.get(item.length())).end(start));
        }
        if (ends.length != 2 || !time(ends[0]).isBefore(time(ends[1]))) {
            throw new IllegalArgumentException("It is neither a bucket nor an interval");
        }
        return new TimeSpan(time(ends[0]), time(ends[1]));
    }

    private static Instant time(String text) {
        // A bare number would be read as epoch milliseconds, where a year is far more likely meant.
        if (!text.matches("\\d{4}-\\d\\d.*")) {
            throw new IllegalArgumentException("It is not a date");
        }
        return (Instant) Values.fromText(
                DataType.TIMESTAMP,
                0,
                BUCKETS.containsKey(text.length()) ? text + TEMPLATE.substring(text.length()) : text);
    }

    boolean isAll() {
        return ids.isEmpty() && spans.isEmpty();
    }

    /** @throws InvalidSettingException if it names what the table cannot have */
    void checkAgainst(TableInfo table) {
        for (int id : ids) {
            if (id >= table.partitions()) {
                throw new InvalidSettingException(
                        "partitions has the id %d, and those of %s end at %d. A year is written as 2026-01-01/2027-01-01"
                                .formatted(id, table.name(), table.partitions() - 1));
            }
        }
        if (!spans.isEmpty() && table.timeColumn() == null) {
            throw new InvalidSettingException(
                    "partitions has a time bucket, and " + table.name() + " has no time column. Give only ids");
        }
    }

    boolean hasId(int partition) {
        return ids.isEmpty() || ids.contains(partition);
    }

    boolean hasTime(@Nullable TimeRange range) {
        return spans.isEmpty() || (range != null && spans.stream().anyMatch(span -> span.overlaps(range)));
    }
}
