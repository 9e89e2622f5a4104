package io.winnow.tasks.mergerollup.plan;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.plan.Watermark;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A plan in the making: the subtasks so far, and for every other segment the latest reason that was given. */
final class Draft {
    private final long maxSubtasks;
    private final List<Subtask> subtasks = new ArrayList<>();
    private final List<Watermark> watermarks = new ArrayList<>();
    private final Map<String, Skip> skipped = new LinkedHashMap<>();
    private final Set<String> busy = new HashSet<>();
    private final List<SegmentInfo> timed = new ArrayList<>();

    /** A withheld segment that only waits its turn holds up its bucket. Any other is left out, and may come late. */
    Draft(PlanRequest request) {
        maxSubtasks = Choosing.maxSubtasks(request.settings());
        for (Candidate candidate : request.segments()) {
            SegmentInfo segment = candidate.segment();
            Skip withheld = candidate.withheld();
            if (withheld != null) {
                skipped.put(segment.name(), withheld);
                busy.add(segment.name());
                if (withheld.standing() == Skip.Standing.AWAITING && segment.timeRange() != null) {
                    timed.add(segment);
                }
            } else if (segment.timeRange() == null) {
                skip(segment, Reason.NO_TIME);
            } else {
                timed.add(segment);
            }
        }
    }

    /** The segments that count in their buckets, in commit order. */
    List<SegmentInfo> timed() {
        return List.copyOf(timed);
    }

    /** Has no effect on a segment that is withheld or taken. */
    void skip(SegmentInfo segment, Reason reason) {
        if (isFree(segment)) {
            skipped.put(segment.name(), reason.skip(segment.name()));
        }
    }

    boolean isFree(SegmentInfo segment) {
        return !busy.contains(segment.name());
    }

    /** Why no more subtasks can be added, if that is so. */
    Optional<Reason> full() {
        return subtasks.size() < maxSubtasks ? Optional.empty() : Optional.of(Reason.taskLimit(maxSubtasks));
    }

    void add(List<Piece> inputs, Window window) {
        Optional<Reason> full = full();
        if (full.isPresent()) {
            inputs.stream().filter(Piece::isPending).forEach(piece -> skip(piece.segment(), full.get()));
            return;
        }
        List<String> names = inputs.stream().map(Piece::name).toList();
        subtasks.add(new Subtask(names, window.parameters()));
        busy.addAll(names);
        names.forEach(skipped::remove);
    }

    void report(Watermark watermark) {
        watermarks.add(watermark);
    }

    Plan plan() {
        return new Plan(subtasks, List.of(), List.copyOf(skipped.values())).withWatermarks(watermarks);
    }
}
