package io.winnow.tasks.upsertmerge;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.settings.TaskSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Short ways to state a table, its segments and its settings. */
final class Fixtures {
    static final Instant NOW = Instant.parse("2024-06-01T00:00:00Z");
    static final Instant LONG_AGO = NOW.minus(Duration.ofDays(100));
    static final long BYTES_PER_ROW = 100;
    static final TaskPlugin PLUGIN = new UpsertCompactMergeTask();
    static final TaskPlugin COMPACTION = new UpsertCompactionTask();
    static final TableInfo TABLE = TableInfo.builder("orders", TableType.REALTIME, List.of())
            .upsert(List.of("id"), List.of("time"), null)
            .timeColumn("time")
            .partitions(4, List.of("id"))
            .build();

    private Fixtures() {}

    /** Parses {@code key=value} pairs. */
    static TaskSettings settings(String... pairs) {
        return settings(PLUGIN, pairs);
    }

    static TaskSettings settings(TaskPlugin plugin, String... pairs) {
        Map<String, String> given = Arrays.stream(pairs)
                .map(pair -> pair.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return TaskSettings.parse(plugin.settings(), given);
    }

    /** The segments as if committed in this order. */
    static List<Candidate> committed(List<Draft> drafts) {
        return IntStream.range(0, drafts.size())
                .mapToObj(i -> drafts.get(i).committedAs(i + 1))
                .toList();
    }

    static Plan plan(TaskSettings settings, Draft... drafts) {
        return plan(settings, committed(List.of(drafts)));
    }

    static Plan plan(TaskSettings settings, List<Candidate> segments) {
        return PLUGIN.generator().plan(new PlanRequest(TABLE, segments, settings, NOW));
    }

    /** An old, clean, unclaimed segment of partition 0. */
    static Draft segment(String name, long rows) {
        return new Draft(name, rows);
    }

    static List<Candidate> equalSegments(int count, long rows) {
        return committed(IntStream.range(0, count)
                .mapToObj(i -> segment("s" + i, rows).ending(LONG_AGO.plusSeconds(i)))
                .toList());
    }

    static List<String> inputs(Plan plan) {
        return plan.subtasks().stream()
                .map(subtask -> String.join(" ", subtask.inputs()))
                .toList();
    }

    static void assertSkipped(Plan plan, String segment, String code, String words) {
        assertThat(plan.skipped())
                .filteredOn(skip -> skip.segment().equals(segment))
                .singleElement()
                .satisfies(skip -> {
                    assertThat(skip.code()).isEqualTo(code);
                    assertThat(skip.reason()).contains(words);
                    assertThat(skip.eligibleAt()).isNull();
                });
    }

    static final class Draft {
        private final String name;
        private final long rows;
        private OptionalLong validRows;
        private long tombstones;
        private int partition;
        private Instant end = LONG_AGO;
        private Instant committedAt = LONG_AGO.plus(Duration.ofDays(50));
        private String claimedBy;
        private Map<String, String> metadata = Map.of();

        private Draft(String name, long rows) {
            this.name = name;
            this.rows = rows;
            this.validRows = OptionalLong.of(rows);
        }

        Draft valid(long count) {
            validRows = OptionalLong.of(count);
            return this;
        }

        Draft uncounted() {
            validRows = OptionalLong.empty();
            return this;
        }

        Draft inPartition(int id) {
            partition = id;
            return this;
        }

        /** Null stands for a segment with no time value. */
        Draft ending(Instant time) {
            end = time;
            return this;
        }

        Draft committedAt(Instant time) {
            committedAt = time;
            return this;
        }

        Draft claimed() {
            claimedBy = "Task_7_0";
            return this;
        }

        Draft cutAt(String bytes) {
            metadata = Map.of("layout.cutAtBytes", bytes, "layout.cutAtRows", Long.toString(rows));
            return this;
        }

        Draft cutBy(String layout) {
            metadata = Map.of(Marks.CUT_BY, layout);
            return this;
        }

        Draft tombstones(long count) {
            tombstones = count;
            return this;
        }

        Candidate committedAs(long version) {
            TimeRange range = end == null ? null : new TimeRange(end, end);
            return new Candidate(
                    new SegmentInfo(name, partition, rows, rows * BYTES_PER_ROW, version, committedAt, range, metadata),
                    validRows,
                    tombstones,
                    claimedBy == null
                            ? null
                            : new Skip(
                                    name,
                                    Skip.Standing.AWAITING,
                                    "CLAIMED",
                                    "Subtask " + claimedBy + " has it.",
                                    null));
        }
    }
}
