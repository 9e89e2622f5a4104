package io.winnow.tasks.layout.refresh;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.settings.TaskSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** A table of events, and segments of it that exist only as descriptions. */
final class Fixtures {
    static final Instant MONDAY = Instant.parse("2024-01-01T00:00:00Z");

    private Fixtures() {}

    static TableInfo.Builder events() {
        return TableInfo.builder(
                        "events",
                        TableType.OFFLINE,
                        List.of(
                                Column.of(1, "a", DataType.INT),
                                Column.of(2, "b", DataType.STRING),
                                Column.of(3, "at", DataType.TIMESTAMP),
                                new Column(4, "tags", DataType.STRING, true, 0, null)))
                .timeColumn("at");
    }

    /** From text such as {@code "codec=gzip order_by=a,b"}. */
    static TaskSettings settings(String pairs) {
        return TaskSettings.parse(
                RefreshSettings.DECLARED,
                Arrays.stream(pairs.split(" "))
                        .filter(pair -> !pair.isEmpty())
                        .map(pair -> pair.split("=", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    }

    static SegmentInfo segment(String name, long rows, int firstDay, int lastDay, Map<String, String> marks) {
        TimeRange range = new TimeRange(MONDAY.plus(Duration.ofDays(firstDay)), MONDAY.plus(Duration.ofDays(lastDay)));
        return new SegmentInfo(name, 0, rows, rows, 1, MONDAY, range, marks);
    }

    static Candidate allValid(SegmentInfo segment) {
        return new Candidate(segment, OptionalLong.of(segment.rows()), null);
    }

    static Plan plan(TableInfo table, String settings, List<Candidate> segments) {
        return new RefreshGenerator().plan(new PlanRequest(table, segments, settings(settings), MONDAY));
    }

    /** What the executor records on a segment that it cut. */
    static Map<String, String> marks(String settings, RunMark run) {
        Layout layout = RefreshSettings.layout(events().build(), settings(settings));
        Map<String, String> marks = new HashMap<>(layout.marks());
        if (layout.cutting() != null) {
            marks.putAll(layout.cutting().marks(run));
        }
        return marks;
    }
}
