package io.winnow.tasks.upsertmerge;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Cuts a run, which is neighbouring segments that are all free to merge, into groups. Ranges exclude their end. */
final class RunGrouper {
    private static final long LARGE_ROWS = 100_000;

    /** A large, clean segment is rewritten only to grow by at least one part in this many. */
    private static final long WORTHWHILE_GROWTH_DIVISOR = 10;

    /** Running totals over the run, so that the sum of a range costs the same however long it is. */
    private static final class Totals {
        private final long[] before;

        Totals(List<CountedSegment> run, ToLongFunction<CountedSegment> measure) {
            before = new long[run.size() + 1];
            for (int i = 0; i < run.size(); i++) {
                before[i + 1] = before[i] + measure.applyAsLong(run.get(i));
            }
        }

        long sum(int from, int to) {
            return before[to] - before[from];
        }
    }

    private final List<CountedSegment> run;
    private final MergeSettings settings;
    private final PlanDraft draft;
    private final Totals validRows;
    private final Totals storedRows;
    private final Totals estimatedBytes;
    private final List<Group> groups = new ArrayList<>();

    private RunGrouper(List<CountedSegment> run, MergeSettings settings, PlanDraft draft) {
        this.run = run;
        this.settings = settings;
        this.draft = draft;
        this.validRows = new Totals(run, CountedSegment::validRows);
        this.storedRows = new Totals(run, segment -> segment.info().rows());
        this.estimatedBytes = new Totals(run, CountedSegment::estimatedBytes);
    }

    /** The groups, oldest first. The draft learns why each other segment is in none. */
    static List<Group> group(List<CountedSegment> run, MergeSettings settings, PlanDraft draft) {
        RunGrouper grouper = new RunGrouper(run, settings, draft);
        grouper.groupRange(0, run.size());
        return List.copyOf(grouper.groups);
    }

    private void groupRange(int from, int to) {
        int start = from;
        while (start < to) {
            int end = fill(start, to);
            if (isTooShort(start, end)) {
                // Only the first is given up: the others may fit with the segments that follow.
                skip(start, whyTooShort(start, end, to));
                start++;
                continue;
            }
            int largest = largest(start, end);
            long otherRows = validRows.sum(start, end) - run.get(largest).validRows();
            if (isWastefulToRewrite(run.get(largest), otherRows) && !strandsInvalidRows(start, largest, end, to)) {
                groupRange(start, largest);
                skip(largest, Reason.largeAndClean(run.get(largest).validRows(), otherRows));
                start = largest + 1;
            } else {
                groups.add(Group.of(run.subList(start, end)));
                start = end;
            }
        }
    }

    /** The end of the longest range from {@code start} that keeps every limit. */
    private int fill(int start, int to) {
        int fits = start;
        int atMost = start + (int) Math.min(to - start, settings.maxSegments());
        while (fits < atMost) {
            int end = (fits + atMost + 1) >>> 1;
            if (validRows.sum(start, end) <= settings.maxOutputRows()
                    && storedRows.sum(start, end) <= settings.maxInputRows()
                    && estimatedBytes.sum(start, end) <= settings.maxOutputBytes()) {
                fits = end;
            } else {
                atMost = end - 1;
            }
        }
        return fits;
    }

    private boolean isTooShort(int start, int end) {
        return end - start < settings.minSegments() && !(settings.full() && hasInvalidRows(start, end));
    }

    private Reason whyTooShort(int start, int end, int to) {
        int tried = Math.min(end + 1, to);
        if (validRows.sum(start, tried) > settings.maxOutputRows()) {
            return Reason.overOutputRows(settings);
        }
        if (storedRows.sum(start, tried) > settings.maxInputRows()) {
            return Reason.overInputRows(settings);
        }
        if (estimatedBytes.sum(start, tried) > settings.maxOutputBytes()) {
            return Reason.overOutputBytes(settings);
        }
        return Reason.tooFewSegments(settings);
    }

    private int largest(int start, int end) {
        int largest = start;
        for (int i = start + 1; i < end; i++) {
            if (run.get(i).validRows() > run.get(largest).validRows()) {
                largest = i;
            }
        }
        return largest;
    }

    private boolean isWastefulToRewrite(CountedSegment segment, long otherRows) {
        return !settings.full()
                && segment.isClean()
                && segment.validRows() >= LARGE_ROWS
                && otherRows * WORTHWHILE_GROWTH_DIVISOR < segment.validRows();
    }

    /** Whether, without the segment at {@code spared}, a neighbour would have no group and keep its invalid rows. */
    private boolean strandsInvalidRows(int start, int spared, int end, int to) {
        int next = spared + 1;
        return (hasInvalidRows(start, spared) && isTooShort(start, spared))
                || (hasInvalidRows(next, end) && isTooShort(next, fill(next, to)));
    }

    private boolean hasInvalidRows(int start, int end) {
        return storedRows.sum(start, end) > validRows.sum(start, end);
    }

    private void skip(int index, Reason reason) {
        draft.skip(run.get(index).info(), reason);
    }
}
