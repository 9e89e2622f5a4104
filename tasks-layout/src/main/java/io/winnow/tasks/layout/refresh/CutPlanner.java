package io.winnow.tasks.layout.refresh;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Chooses which segments are cut together, under a layout that says where segments end.
 *
 * <p>A loose segment is one whose rows must be cut anew. All others form runs: the segments that were cut together from
 * one bucket or, if their order does not matter, each segment alone. Every subtask lowers the number of loose segments
 * or that of runs, so an idle table comes to rest.
 */
final class CutPlanner {
    private static final int MAX_PARTS_PER_SUBTASK = 1_000;
    /** What a subtask gathers, in buckets and in segments' worth of rows. Its last input may reach much further. */
    private static final int PLANNED_OUTPUTS = 1_000;

    /** A smaller run costs so little to rewrite that it joins whatever else its bucket has. */
    private static final long SMALL_RUN_ROWS = 100_000;

    private static final Difference SHRUNK = new Difference(
            "runs", "The segments that were cut together have lost half their rows, and now make fewer.");
    private static final Difference SCATTERED =
            new Difference("runs", "Segments of one time bucket were written apart, and are better combined.");
    private static final Agenda.Rest BELOW_THRESHOLD = new Agenda.Rest(
            Skip.Standing.COMPACTED,
            "NOT_WORTH_COMBINING",
            "It has the layout, and is too large to be rewritten for its neighbours unless compact_strategy is FULL.");
    private static final Agenda.Rest OVER_LIMIT = new Agenda.Rest(
            Skip.Standing.SKIPPED,
            "OVER_LIMIT",
            "It has the layout. Combining it with its neighbours would pass maxNumRecordsPerTask, or 1,000 runs or outputs.");
    private static final Agenda.Rest RUN_WITHHELD = new Agenda.Rest(
            Skip.Standing.COMPACTED,
            "RUN_WITHHELD",
            "It has the layout, and is not combined while a segment that was cut with it is kept out of the plan.");

    private final Layout layout;
    private final Cutting cutting;
    private final Choosing.Strategy strategy;
    private final long maxRows;
    private final Agenda agenda;
    private final Set<String> withheldRuns;

    CutPlanner(Layout layout, PlanRequest request, Agenda agenda) {
        this.layout = layout;
        this.cutting = requireNonNull(layout.cutting());
        this.strategy = request.settings().get(Choosing.STRATEGY);
        this.maxRows = Math.min(
                request.settings().get(RefreshSettings.MAX_TASK_ROWS),
                PLANNED_OUTPUTS * cutting.size().target());
        this.agenda = agenda;
        this.withheldRuns = request.segments().stream()
                .filter(candidate ->
                        candidate.withheld() != null || candidate.validRows().isEmpty())
                .map(candidate -> runKey(candidate.segment()))
                .collect(Collectors.toSet());
    }

    /** Decides about each of these segments, any of which may be combined. */
    void plan(List<Member> members) {
        List<Member> loose = new ArrayList<>();
        Map<String, List<Member>> runs = new LinkedHashMap<>();
        for (Member member : members) {
            String run = runKey(member.segment());
            if (isLoose(member)) {
                loose.add(member);
            } else if (withheldRuns.contains(run)) {
                agenda.alone(member, RUN_WITHHELD);
            } else {
                runs.computeIfAbsent(run, absent -> new ArrayList<>()).add(member);
            }
        }
        Map<Instant, List<List<Member>>> runsByBucket = new TreeMap<>();
        for (List<Member> run : runs.values()) {
            if (hasShrunk(run)) {
                run.forEach(member -> loose.add(member.with(SHRUNK)));
            } else {
                runsByBucket
                        .computeIfAbsent(firstBucket(run.get(0)), absent -> new ArrayList<>())
                        .add(run);
            }
        }
        for (List<Member> group : groups(loose)) {
            Instant bucket = firstBucket(group.get(0));
            boolean inOneBucket =
                    group.stream().allMatch(member -> lastBucket(member).equals(bucket));
            combine(group, inOneBucket ? requireNonNullElse(runsByBucket.remove(bucket), List.of()) : List.of());
        }
        runsByBucket.values().forEach(bucketRuns -> combine(List.of(), bucketRuns));
    }

    private boolean isLoose(Member member) {
        SegmentInfo segment = member.segment();
        boolean otherCut = !cutting.differences(segment).isEmpty();
        if (layout.ordersAcrossSegments()) {
            return otherCut
                    || (layout.declaredOrder() != null
                            && layout.orderDifference(segment).isPresent());
        }
        return otherCut
                && (member.rows() > cutting.size().max() || !firstBucket(member).equals(lastBucket(member)));
    }

    /** Overwrites, purges and a rescale all leave a run with more segments than its rows need. */
    private boolean hasShrunk(List<Member> run) {
        long rows = Member.rows(run);
        return cutting.size().segmentsFor(rows) < run.size()
                && Cutting.runOf(run.get(0).segment())
                        .filter(mark -> rows <= mark.rows() / 2)
                        .isPresent();
    }

    /** Loose segments go together for as long as they share a bucket and fit in a subtask. */
    private List<List<Member>> groups(List<Member> loose) {
        List<List<Member>> groups = new ArrayList<>();
        List<Member> open = new ArrayList<>();
        long rows = 0;
        Instant reach = Instant.MIN;
        for (Member member :
                loose.stream().sorted(Comparator.comparing(this::firstBucket)).toList()) {
            if (firstBucket(member).isAfter(reach)
                    || rows + member.rows() > maxRows
                    || open.size() == MAX_PARTS_PER_SUBTASK
                    || cutting.bucketsBetween(firstBucket(open.get(0)), firstBucket(member)) >= PLANNED_OUTPUTS) {
                open = new ArrayList<>();
                groups.add(open);
                rows = 0;
                reach = Instant.MIN;
            }
            open.add(member);
            rows += member.rows();
            reach = Collections.max(List.of(reach, lastBucket(member)));
        }
        return groups;
    }

    /** Plans the loose segments, with the smallest runs of their bucket as far as those are worth it. */
    private void combine(List<Member> loose, List<List<Member>> bucketRuns) {
        List<List<Member>> runs = bucketRuns.stream()
                .sorted(Comparator.comparingLong(Member::rows))
                .toList();
        long looseRows = Member.rows(loose);
        List<Long> sizes = runs.stream().map(Member::rows).toList();
        List<Long> fitting = fitting(looseRows, sizes, MAX_PARTS_PER_SUBTASK - loose.size());
        int taken = worthCombining(looseRows, fitting, strategy);
        int takenByFull = worthCombining(looseRows, fitting, Choosing.Strategy.FULL);
        int takenWithoutLimits = worthCombining(looseRows, sizes, Choosing.Strategy.FULL);
        List<Member> together = new ArrayList<>(loose);
        for (int index = 0; index < runs.size(); index++) {
            Agenda.Rest rest = index < takenByFull
                    ? BELOW_THRESHOLD
                    : index < takenWithoutLimits ? OVER_LIMIT : Agenda.Rest.UP_TO_DATE;
            for (Member member : runs.get(index)) {
                if (index < taken) {
                    together.add(member.with(SCATTERED));
                } else {
                    agenda.alone(member, rest);
                }
            }
        }
        if (!together.isEmpty()) {
            agenda.cutTogether(together);
        }
    }

    private List<Long> fitting(long looseRows, List<Long> sizes, int maxRuns) {
        int count = 0;
        long rows = looseRows;
        while (count < Math.min(sizes.size(), maxRuns) && rows + sizes.get(count) <= maxRows) {
            rows += sizes.get(count++);
        }
        return sizes.subList(0, count);
    }

    /** The fewest of these runs, from the first, that bring the number of runs as low as the strategy can. */
    private int worthCombining(long looseRows, List<Long> sizes, Choosing.Strategy under) {
        int best = 0;
        long bestSaving = 0;
        long rows = looseRows;
        for (int count = 1; count <= sizes.size(); count++) {
            long largest = sizes.get(count - 1);
            long saving = runsMadeOf(looseRows) + count - runsMadeOf(rows + largest);
            if (saving > bestSaving && (under == Choosing.Strategy.FULL || isCheap(largest, rows))) {
                best = count;
                bestSaving = saving;
            }
            rows += largest;
        }
        return best;
    }

    /** A large run is rewritten only to double at least, so a row is rewritten a logarithmic number of times. */
    private boolean isCheap(long runRows, long otherRows) {
        return (runRows < SMALL_RUN_ROWS || runRows <= otherRows)
                && (layout.ordersAcrossSegments() || runRows <= cutting.size().target() / 2);
    }

    private long runsMadeOf(long rows) {
        return layout.ordersAcrossSegments()
                ? Math.min(rows, 1)
                : cutting.size().segmentsFor(rows);
    }

    /** A rescale spreads a run over several partitions. */
    private String runKey(SegmentInfo segment) {
        return Cutting.runOf(segment)
                .filter(run -> layout.ordersAcrossSegments())
                .map(run -> segment.partition() + "/" + run)
                .orElse(segment.name());
    }

    private Instant firstBucket(Member member) {
        return cutting.firstBucket(member.segment());
    }

    private Instant lastBucket(Member member) {
        return cutting.lastBucket(member.segment());
    }
}
