package io.winnow.tasks.upsertmerge;

import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Skip.Standing;
import io.winnow.spi.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why segments are left alone. The codes are public surface: programs match on them. */
record Reason(
        Standing standing,
        String code,
        String sentence,
        @Nullable Instant eligibleAt) {
    static Reason tooYoung(Duration buffer, Instant eligibleAt) {
        return new Reason(
                Standing.SKIPPED,
                "TOO_YOUNG",
                "It is younger than " + named(SharedSettings.BUFFER, period(buffer)) + ".",
                eligibleAt);
    }

    static Reason full(MergeSettings settings) {
        return untimed(
                Standing.COMPACTED,
                "FULL",
                "It has no invalid row, and the merge that wrote it found no room for more under " + sizeLimit(settings)
                        + ".");
    }

    static Reason cutByLayout(String cutBy) {
        return untimed(
                Standing.COMPACTED,
                "CUT_BY_LAYOUT",
                "It was cut by " + cutBy + ", which a merge would undo. " + UpsertCompactionTask.TYPE
                        + " removes invalid rows and keeps the cut.");
    }

    static Reason clean() {
        return untimed(Standing.COMPACTED, "CLEAN", "It has no invalid row.");
    }

    static Reason belowThreshold(CountedSegment segment, Setting<?> threshold, Object value) {
        return untimed(
                Standing.SKIPPED,
                "BELOW_THRESHOLD",
                "Invalid rows are " + segment.invalidRows() + " of its "
                        + segment.info().rows() + ", which is below " + named(threshold, value) + ".");
    }

    static Reason overOutputRows(MergeSettings settings) {
        return overLimit(settings, "valid rows", named(MergeSettings.MAX_OUTPUT_ROWS, settings.maxOutputRows()));
    }

    static Reason overInputRows(MergeSettings settings) {
        return overLimit(settings, "stored rows", named(MergeSettings.MAX_INPUT_ROWS, settings.maxInputRows()));
    }

    static Reason overOutputBytes(MergeSettings settings) {
        return overLimit(settings, "estimated bytes", sizeLimit(settings));
    }

    static Reason tooFewSegments(MergeSettings settings) {
        return untimed(
                Standing.COMPACTED,
                "TOO_FEW_SEGMENTS",
                settings.full()
                        ? "It has no invalid row, and no neighbour that is free to merge with it."
                        : "Too few of its neighbours are free to make a group of "
                                + named(MergeSettings.MIN_SEGMENTS, settings.minSegments()) + ".");
    }

    static Reason largeAndClean(long rows, long neighbourRows) {
        return untimed(
                Standing.COMPACTED,
                "LARGE_AND_CLEAN",
                "Its " + rows + " rows are all valid, and are not worth rewriting to absorb " + neighbourRows
                        + " more unless " + Choosing.STRATEGY.key() + " is full.");
    }

    static Reason lowerGain(int partition, MergeSettings settings) {
        return waitsInPartition("LOWER_GAIN", partition, settings, "gain more, or as much and are older");
    }

    static Reason laterInOrder(int partition, MergeSettings settings, Choosing.SearchOrder order) {
        return waitsInPartition(
                "LATER_IN_ORDER", partition, settings, "come first by " + named(Choosing.SEARCH_ORDER, order));
    }

    private static Reason waitsInPartition(String code, int partition, MergeSettings settings, String others) {
        return untimed(
                Standing.AWAITING,
                code,
                "Partition " + partition + " has used up "
                        + named(MergeSettings.GROUPS_PER_PARTITION, settings.groupsPerPartition()) + " on groups that "
                        + others + ".");
    }

    private static Reason overLimit(MergeSettings settings, String measure, String limit) {
        return untimed(
                Standing.COMPACTED,
                "OVER_LIMIT",
                "A group of " + settings.minSegments() + " that starts with it would have more " + measure + " than "
                        + limit + ".");
    }

    private static Reason untimed(Standing standing, String code, String sentence) {
        return new Reason(standing, code, sentence, null);
    }

    private static String named(Setting<?> setting, Object value) {
        return setting.key() + " (" + value + ")";
    }

    private static String sizeLimit(MergeSettings settings) {
        long bytes = settings.maxOutputBytes();
        List<String> units = List.of(" bytes", "KB", "MB", "GB", "TB", "PB");
        int power = Math.min(Long.numberOfTrailingZeros(bytes) / 10, units.size() - 1);
        return named(MergeSettings.MAX_OUTPUT_BYTES, (bytes >> (10 * power)) + units.get(power));
    }

    private static String period(Duration period) {
        String text = part(period.toDays(), "d")
                + part(period.toHoursPart(), "h")
                + part(period.toMinutesPart(), "m")
                + part(period.toSecondsPart(), "s");
        return text.isEmpty() ? "0s" : text;
    }

    private static String part(long count, String unit) {
        return count == 0 ? "" : count + unit;
    }
}
