package io.winnow.controller.stream;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.winnow.controller.integrity.DamageView;
import io.winnow.stream.Ledger;
import io.winnow.stream.Problem;
import io.winnow.stream.TopicException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table's stream is doing.
 *
 * @param reports by partition
 * @param ends the end offsets that are known
 * @param ownProblem what the controller met when it asked for them
 */
record StreamView(
        StreamTable table,
        SortedMap<Integer, Ledger.Report> reports,
        Map<Integer, Long> ends,
        @Nullable Problem ownProblem) {

    /** Pinot's {@code ingestionStatus}. */
    record IngestionStatus(String ingestionState, String errorMessage) {
        static final IngestionStatus HEALTHY = new IngestionStatus("HEALTHY", "");
    }

    /**
     * @param offset the next to be read; all before it is committed
     * @param lag null while the end is unknown
     */
    record Partition(
            int partition,
            @Nullable String server,
            long offset,
            @Nullable Long endOffset,
            @Nullable Long lag) {}

    record Details(
            String topic,
            boolean paused,
            @Nullable Long lag,
            List<Partition> partitions,
            long rejectedMessages,
            List<Problem> problems) {}

    record TableStatus(
            IngestionStatus ingestionStatus,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Details stream,

            @JsonUnwrapped DamageView damage) {
        TableStatus(IngestionStatus ingestionStatus, @Nullable Details stream) {
            this(ingestionStatus, stream, DamageView.of(List.of()));
        }

        /** Damage comes before any problem of the stream, which it may well be the cause of. */
        TableStatus with(DamageView found) {
            return new TableStatus(
                    found.damagedSegments().stream()
                            .findFirst()
                            .map(first -> new IngestionStatus("UNHEALTHY", first.message()))
                            .orElse(ingestionStatus),
                    stream,
                    found);
        }
    }

    record OffsetInfo(
            Map<Integer, String> currentOffsetsMap,
            Map<Integer, String> latestUpstreamOffsetMap,
            Map<Integer, String> recordsLagMap) {}

    record ConsumingInfo(
            String serverName,
            String consumerState,
            Map<Integer, String> partitionToOffsetMap,
            OffsetInfo partitionOffsetInfo) {}

    record ConsumingSegments(
            int serversFailingToRespond,
            int serversUnparsableRespond,
            @JsonProperty("_segmentToConsumingInfoMap") Map<String, List<ConsumingInfo>> segments) {}

    /** From the consumers' last reports alone. */
    static StreamView reported(StreamTable table, Reports all) {
        SortedMap<Integer, Ledger.Report> reports = all.byPartition(table);
        Map<Integer, Long> ends = new HashMap<>();
        reports.forEach((partition, report) ->
                Optional.ofNullable(report.ends().get(partition)).ifPresent(end -> ends.put(partition, end)));
        return new StreamView(table, reports, ends, null);
    }

    /** With the ends as they are now, so that a lag of zero covers all that was sent before the question. */
    StreamView refreshed(Supplier<Map<Integer, Long>> currentEnds) {
        if (table.stream().pending() != null || hasReported(Problem.Code.BROKER_UNREACHABLE)) {
            return this;
        }
        try {
            return new StreamView(table, reports, currentEnds.get(), null);
        } catch (TopicException e) {
            return new StreamView(table, reports, Map.of(), e.problem());
        }
    }

    private boolean hasReported(Problem.Code code) {
        return reports.values().stream()
                .flatMap(report -> report.problems().stream())
                .anyMatch(problem -> problem.code() == code);
    }

    List<Problem> problems() {
        List<Integer> unread = IntStream.range(0, table.helixPartitions())
                .filter(partition -> !reports.containsKey(partition))
                .boxed()
                .toList();
        Stream<Problem> unassigned = unread.isEmpty()
                ? Stream.empty()
                : Stream.of(new Problem(
                        Problem.Code.NO_CONSUMER,
                        "No server has reported on partitions %s. That passes within seconds of a change; if it lasts, start a server."
                                .formatted(unread)));
        return Stream.of(
                        reports.values().stream().flatMap(report -> report.problems().stream()),
                        Stream.ofNullable(ownProblem),
                        unassigned)
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    List<Partition> partitions() {
        List<Partition> partitions = new ArrayList<>();
        table.offsets().forEach((partition, offset) -> {
            Ledger.Report report = reports.get(partition);
            Long end = ends.get(partition);
            partitions.add(new Partition(
                    partition,
                    report == null ? null : report.server(),
                    offset,
                    end,
                    end == null ? null : Math.max(0, end - offset)));
        });
        return partitions;
    }

    TableStatus status() {
        List<Problem> problems = problems();
        List<Partition> partitions = partitions();
        // A partition that the topic has just gained has an end, and no offset yet.
        boolean known = !partitions.isEmpty()
                && ends.size() == partitions.size()
                && partitions.stream().allMatch(partition -> partition.lag() != null);
        return new TableStatus(
                problems.isEmpty()
                        ? IngestionStatus.HEALTHY
                        : new IngestionStatus(
                                "UNHEALTHY",
                                problems.stream().map(Problem::message).collect(Collectors.joining(" "))),
                new Details(
                        table.config().topic(),
                        table.stream().pause() != null,
                        known
                                ? partitions.stream()
                                        .mapToLong(partition -> requireNonNull(partition.lag()))
                                        .sum()
                                : null,
                        partitions,
                        table.table().upkeep().rejections().total(),
                        problems));
    }

    ConsumingSegments consumingSegments() {
        Map<String, List<ConsumingInfo>> segments = new LinkedHashMap<>();
        for (Partition partition : partitions()) {
            int number = partition.partition();
            Ledger.Report report = reports.get(number);
            Map<Integer, String> offset = Map.of(number, Long.toString(partition.offset()));
            OffsetInfo offsets = new OffsetInfo(
                    offset,
                    Map.of(number, Objects.toString(partition.endOffset(), "UNKNOWN")),
                    Map.of(number, Objects.toString(partition.lag(), "UNKNOWN")));
            segments.put(
                    table.consumingSegment(number),
                    report == null
                            ? List.of()
                            : List.of(new ConsumingInfo(
                                    report.server(),
                                    report.consuming().contains(number) ? "CONSUMING" : "NOT_CONSUMING",
                                    offset,
                                    offsets)));
        }
        return new ConsumingSegments(0, 0, segments);
    }
}
