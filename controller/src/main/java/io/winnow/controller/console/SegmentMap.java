package io.winnow.controller.console;

import io.winnow.controller.policy.LastWrite;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.plan.Plan;
import io.winnow.table.secret.Secrets;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A table's segments with what a plan does to each, as one array for each property.
 *
 * @param starts epoch milliseconds of the time column, or else of the last write
 * @param validRows -1 where no server has answered
 * @param fates positions in {@code kinds}
 * @param groups the subtasks that take segments, as positions in {@code names}
 * @param subtasks all of them, those that load files or publish too
 */
record SegmentMap(
        int partitions,
        boolean byTimeColumn,
        List<String> names,
        int[] lanes,
        long[] starts,
        long[] rows,
        long[] bytes,
        long[] validRows,
        int[] fates,
        List<Kind> kinds,
        List<int[]> groups,
        int subtasks,
        List<String> problems) {
    /** @param example the reason of one of its segments */
    record Kind(String code, String example) {}

    /** @param known valid rows by segment name */
    static SegmentMap of(TableState table, Map<String, Long> known, Plan plan, Collection<String> problems) {
        List<Segment> segments = table.segmentsInOrder().stream()
                .sorted(Comparator.comparingInt(Segment::partition).thenComparing(SegmentMap::start))
                .toList();
        Map<String, Integer> positions = new HashMap<>();
        segments.forEach(segment -> positions.put(segment.name(), positions.size()));
        Map<String, Fate> fates = Fate.allIn(plan);
        Map<String, Integer> kindByCode = new HashMap<>();
        List<Kind> kinds = new ArrayList<>();
        int[] kindOfEach = segments.stream()
                .map(segment -> fates.getOrDefault(segment.name(), Fate.NONE))
                .mapToInt(fate -> kindByCode.computeIfAbsent(fate.code(), code -> {
                    kinds.add(new Kind(code, Secrets.mask(fate.reason())));
                    return kinds.size() - 1;
                }))
                .toArray();
        return new SegmentMap(
                table.config().partitioning().count(),
                table.config().timeFieldId() != null,
                Segment.names(segments),
                segments.stream().mapToInt(Segment::partition).toArray(),
                segments.stream()
                        .mapToLong(segment -> start(segment).toEpochMilli())
                        .toArray(),
                segments.stream().mapToLong(Segment::rows).toArray(),
                segments.stream().mapToLong(Segment::bytes).toArray(),
                segments.stream()
                        .mapToLong(segment -> known.getOrDefault(segment.name(), -1L))
                        .toArray(),
                kindOfEach,
                kinds,
                plan.subtasks().stream()
                        .map(subtask -> subtask.inputs().stream()
                                .flatMap(name -> Stream.ofNullable(positions.get(name)))
                                .mapToInt(Integer::intValue)
                                .toArray())
                        .filter(group -> group.length > 0)
                        .toList(),
                plan.subtasks().size(),
                problems.stream().map(Secrets::mask).toList());
    }

    private static Instant start(Segment segment) {
        TimeRange range = segment.timeRange();
        return range == null ? LastWrite.of(segment.info()) : range.start();
    }
}
