package io.winnow.controller.policy;

import io.winnow.query.StatisticsFilter;
import io.winnow.spi.data.Granularity;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a table that the common settings choose. It is a pure function of what it is given. */
public final class Choice {
    private final List<Function<SegmentInfo, Optional<Skip>>> reasons = new ArrayList<>();

    /**
     * @param segments all of the table's
     * @param mayMatch by {@link CommonSettings#WHERE}. It may read a file, so it is not asked about a segment that
     *     {@code partitions} leaves out.
     */
    public Choice(
            TaskSettings settings,
            TableInfo table,
            List<SegmentInfo> segments,
            Predicate<SegmentInfo> mayMatch,
            Instant now) {
        // The reason that time lifts comes last, so that its eligibleAt holds for all of these.
        settings.find(CommonSettings.PARTITIONS).ifPresent(listed -> reasons.add(segment -> unlisted(segment, listed)));
        reasons.add(segment -> mayMatch.test(segment)
                ? Optional.empty()
                : skip(segment, "NO_MATCH", "Its statistics show that no row matches the setting where.", null));
        settings.find(CommonSettings.SKIP_OFFSET).ifPresent(offset -> addOffset(offset, table, segments));
        settings.find(CommonSettings.IDLE_TIME)
                .filter(idle -> !idle.isZero())
                .ifPresent(idle -> addIdleTime(idle, settings.get(CommonSettings.BUCKETS), segments, now));
    }

    /** The keys of the settings that may leave a segment out. */
    public static List<String> narrowing(TaskSettings settings) {
        return Stream.of(
                        settings.find(CommonSettings.EXCLUDE_SEGMENTS)
                                .filter(pattern -> !pattern.pattern().isEmpty())
                                .map(pattern -> CommonSettings.EXCLUDE_SEGMENTS),
                        settings.find(CommonSettings.PARTITIONS)
                                .filter(listed -> !listed.isAll())
                                .map(listed -> CommonSettings.PARTITIONS),
                        where(settings).map(condition -> CommonSettings.WHERE),
                        settings.find(CommonSettings.SKIP_OFFSET)
                                .filter(offset -> !offset.isZero())
                                .map(offset -> CommonSettings.SKIP_OFFSET),
                        settings.find(CommonSettings.IDLE_TIME)
                                .filter(idle -> !idle.isZero())
                                .map(idle -> CommonSettings.IDLE_TIME))
                .flatMap(setting -> setting.map(Setting::key).stream())
                .toList();
    }

    /** @throws InvalidSettingException if {@code where} is set and cannot be used on this table */
    public static Optional<StatisticsFilter> filter(TaskSettings settings, TableInfo table, Instant now) {
        return where(settings).map(condition -> {
            try {
                return StatisticsFilter.compile(condition, table.columns(), now);
            } catch (IllegalArgumentException e) {
                throw new InvalidSettingException("where is \"" + condition + "\": " + e.getMessage());
            }
        });
    }

    /** @throws InvalidSettingException if a setting does not fit the table */
    public static void check(TaskSettings settings, TableInfo table) {
        settings.find(CommonSettings.PARTITIONS).ifPresent(listed -> listed.checkAgainst(table));
        filter(settings, table, Instant.EPOCH);
    }

    /**
     * A rescale of a part would never end, and would hold back every other task type meanwhile.
     *
     * @throws InvalidSettingException if the plan begins or continues one
     */
    public static void checkRescale(TaskSettings settings, TableInfo table, Plan plan) {
        List<String> narrowing = narrowing(settings);
        if (plan.rescaleTo() != null && plan.rescaleTo() != table.partitions() && !narrowing.isEmpty()) {
            throw new InvalidSettingException(
                    "a rescale needs every segment, so leave out " + String.join(" and ", narrowing));
        }
    }

    /** Why the segment is not chosen. */
    public Optional<Skip> reason(SegmentInfo segment) {
        for (Function<SegmentInfo, Optional<Skip>> reason : reasons) {
            Optional<Skip> found = reason.apply(segment);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** An empty text lets a request undo the table's setting. */
    private static Optional<String> where(TaskSettings settings) {
        return settings.find(CommonSettings.WHERE).filter(condition -> !condition.isEmpty());
    }

    private static Optional<Skip> unlisted(SegmentInfo segment, PartitionList listed) {
        if (!listed.hasId(segment.partition())) {
            return skip(
                    segment,
                    "OTHER_PARTITION",
                    "Partition " + segment.partition() + " is not among the ids in partitions.",
                    null);
        }
        return listed.hasTime(segment.timeRange())
                ? Optional.empty()
                : skip(segment, "OTHER_PARTITION", "It reaches into none of the time buckets in partitions.", null);
    }

    private void addOffset(CalendarPeriod offset, TableInfo table, List<SegmentInfo> segments) {
        Function<SegmentInfo, Optional<Instant>> end = table.timeColumn() == null
                ? segment -> Optional.of(LastWrite.of(segment))
                : segment -> Optional.ofNullable(segment.timeRange()).map(TimeRange::end);
        segments.stream()
                .flatMap(segment -> end.apply(segment).stream())
                .max(Comparator.naturalOrder())
                .ifPresent(latest -> {
                    Instant limit = offset.before(latest);
                    String why = "It ends after %s, which is %s (skipOffsetFromLatest) before the newest segment does."
                            .formatted(limit, offset.text());
                    reasons.add(segment -> end.apply(segment)
                            .filter(limit::isBefore)
                            .flatMap(late -> skip(segment, "NEAR_LATEST", why, null)));
                });
    }

    private void addIdleTime(CalendarPeriod idle, Granularity buckets, List<SegmentInfo> segments, Instant now) {
        RecentWrites writes = new RecentWrites(
                segments, buckets, written -> idle.after(written).isAfter(now));
        reasons.add(segment -> writes.latestBeside(segment)
                .flatMap(written -> skip(
                        segment,
                        "NOT_IDLE",
                        "Its time bucket was written to at " + written + ", less than " + idle.text()
                                + " ago (partition_idle_time).",
                        idle.after(written))));
    }

    private static Optional<Skip> skip(SegmentInfo segment, String code, String why, @Nullable Instant eligibleAt) {
        return Optional.of(new Skip(segment.name(), Skip.Standing.SKIPPED, code, why, eligibleAt));
    }
}
