package io.winnow.spi.plan;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.settings.TaskSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan in the making. It skips the segments that are withheld or uncounted, drops the emptied ones, and honours {@code
 * searchOrder} and {@code tableMaxNumTasks}.
 */
public final class PlanBuilder {
    private final TaskSettings settings;
    private final List<Candidate> usable = new ArrayList<>();
    private final List<String> drop = new ArrayList<>();
    private final List<Skip> skipped = new ArrayList<>();
    private final List<Work> work = new ArrayList<>();

    private record Work(Subtask subtask, Instant endTime, int position) {}

    /** The request's settings must include {@link Choosing#MAX_SUBTASKS} and {@link Choosing#SEARCH_ORDER}. */
    public PlanBuilder(PlanRequest request) {
        settings = request.settings();
        for (Candidate candidate : request.segments()) {
            if (candidate.withheld() != null) {
                skipped.add(candidate.withheld());
            } else if (candidate.validRows().isEmpty()) {
                skip(
                        candidate.segment(),
                        Skip.Standing.SKIPPED,
                        "VALID_ROWS_UNKNOWN",
                        "No server has reported its valid rows, so it is neither rewritten nor dropped.",
                        null);
            } else if (candidate.validRows().getAsLong() == 0) {
                drop.add(candidate.segment().name());
            } else {
                usable.add(candidate);
            }
        }
    }

    /** The segments that are free and have valid rows, in commit order. Each must be added or skipped. */
    public List<Candidate> usable() {
        return List.copyOf(usable);
    }

    public void skip(
            SegmentInfo segment, Skip.Standing standing, String code, String reason, @Nullable Instant eligibleAt) {
        skipped.add(new Skip(segment.name(), standing, code, reason, eligibleAt));
    }

    /** Work is added most urgent first, which is the order unless {@code searchOrder} is set. */
    public void add(List<SegmentInfo> inputs, Map<String, String> parameters) {
        work.add(new Work(
                new Subtask(inputs.stream().map(SegmentInfo::name).toList(), parameters),
                inputs.stream()
                        .map(Choosing::endTime)
                        .max(Comparator.naturalOrder())
                        .orElseThrow(),
                work.size()));
    }

    public Plan build() {
        List<Subtask> ranked = work.stream()
                .sorted(Choosing.order(settings, Work::endTime, Comparator.comparingInt(Work::position)))
                .map(Work::subtask)
                .toList();
        long limit = Choosing.maxSubtasks(settings);
        Stream<Skip> overLimit = ranked.stream()
                .skip(limit)
                .flatMap(subtask -> subtask.inputs().stream())
                .map(name -> new Skip(
                        name,
                        Skip.Standing.AWAITING,
                        "TASK_LIMIT",
                        "Work that comes first has used up tableMaxNumTasks (" + limit + ").",
                        null));
        return new Plan(
                ranked.stream().limit(limit).toList(),
                drop,
                Stream.concat(skipped.stream(), overLimit).toList());
    }
}
