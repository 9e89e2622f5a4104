package io.winnow.tasks.layout.fold;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanBuilder;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Skip.Standing;
import io.winnow.spi.plan.TaskGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Folds pieces of like size within each {@link Span}, and a whole span once it is closed. Every subtask has two inputs
 * or more and one output, so an idle table comes to rest.
 */
final class FoldGenerator implements TaskGenerator {
    /** Another task has checked such a segment, and a fold would lose what it recorded. */
    private static final List<String> SETTLED = List.of(Marks.CUT_BY, Marks.LEVEL);

    /** It leaves nine pieces at most in each of ten tiers, which one subtask can seal. A larger one might leave more. */
    private static final int BACKLOG_FAN_IN = 10;

    @Override
    public Plan plan(PlanRequest request) {
        boolean enabled = request.settings().get(StreamFoldTask.ENABLED);
        List<Candidate> candidates = new ArrayList<>();
        Map<Integer, List<Piece>> partitions = new TreeMap<>();
        for (Candidate candidate : request.segments()) {
            SegmentInfo segment = candidate.segment();
            Optional<Piece> piece =
                    Piece.of(candidate).filter(open -> SETTLED.stream().noneMatch(segment.metadata()::containsKey));
            if (piece.isEmpty()) {
                candidates.add(leftAlone(
                        candidate,
                        Standing.COMPACTED,
                        "FINAL",
                        "It has been folded to a flush threshold, or was uploaded, settled by another task, or appended"
                                + " while the table had no stream."));
            } else if (!enabled) {
                candidates.add(leftAlone(candidate, Standing.SKIPPED, "DISABLED", "Folding is turned off (enabled)."));
            } else {
                candidates.add(candidate);
                if (belongsInSpan(candidate)) {
                    partitions
                            .computeIfAbsent(segment.partition(), absent -> new ArrayList<>())
                            .add(piece.get());
                }
            }
        }
        PlanBuilder plan =
                new PlanBuilder(new PlanRequest(request.table(), candidates, request.settings(), request.now()));
        Limits limits = Limits.from(request.settings());
        int fanIn = request.settings().get(StreamFoldTask.FAN_IN).intValue();
        for (List<Piece> pieces : partitions.values()) {
            for (Span span : Span.cut(pieces, limits, request.now())) {
                if (span.canBeSealed()) {
                    seal(span, plan);
                } else {
                    foldTiers(span, span.closed() ? Math.min(fanIn, BACKLOG_FAN_IN) : fanIn, plan);
                }
            }
        }
        return plan.build();
    }

    /** A span waits for a piece that is claimed, but not for one that is excluded, quarantined or about to be dropped. */
    private static boolean belongsInSpan(Candidate candidate) {
        Skip withheld = candidate.withheld();
        return withheld == null ? candidate.validRows().orElse(1) > 0 : withheld.standing() == Standing.AWAITING;
    }

    private static void seal(Span span, PlanBuilder plan) {
        if (span.pieces().size() == 1) {
            plan.skip(
                    span.pieces().get(0).segment(),
                    Standing.COMPACTED,
                    "ALONE",
                    "No other segment fits with it within the flush thresholds.",
                    null);
        } else {
            plan.add(segments(span.pieces()), Map.of("why", "They have reached a flush threshold."));
        }
    }

    private static void foldTiers(Span span, int fanIn, PlanBuilder plan) {
        Map<Integer, List<Piece>> tiers = span.pieces().stream()
                .filter(Piece::free)
                .collect(Collectors.groupingBy(piece -> piece.tier(fanIn), TreeMap::new, Collectors.toList()));
        for (List<Piece> tier : tiers.values()) {
            List<Piece> left = tier;
            while (left.size() >= fanIn) {
                List<Piece> group = left.subList(0, Math.min(left.size(), Span.MAX_INPUTS));
                plan.add(
                        segments(group),
                        Map.of(
                                "why",
                                "They are of like size.",
                                FoldExecutor.OPEN_SINCE,
                                Long.toString(group.get(0).since().toEpochMilli())));
                left = left.subList(group.size(), left.size());
            }
            for (Piece piece : left) {
                skipUnfolded(piece, span, fanIn, plan);
            }
        }
    }

    private static void skipUnfolded(Piece piece, Span span, int fanIn, PlanBuilder plan) {
        if (span.closed()) {
            plan.skip(
                    piece.segment(),
                    Standing.AWAITING,
                    "NEIGHBOURS_BUSY",
                    "It is to be folded with segments that are claimed, uncounted or being folded first.",
                    null);
        } else {
            plan.skip(
                    piece.segment(),
                    Standing.AWAITING,
                    "TOO_FEW",
                    "It waits until there are " + fanIn
                            + " of its size (numSegmentsPerFold), or for a flush threshold.",
                    span.closesAt());
        }
    }

    /** Not even dropped when it is empty: that is for the task whose segment it is. */
    private static Candidate leftAlone(Candidate candidate, Standing standing, String code, String reason) {
        return new Candidate(
                candidate.segment(),
                candidate.validRows(),
                candidate.tombstones(),
                new Skip(candidate.segment().name(), standing, code, reason, null));
    }

    private static List<SegmentInfo> segments(List<Piece> pieces) {
        return pieces.stream().map(Piece::segment).toList();
    }
}
