package io.winnow.tasks.mergerollup.settings;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.spi.settings.Units;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings that make a {@link Level}, under one prefix. */
public final class LevelKeys {
    public static final String BUFFER = "bufferTimePeriod";
    public static final String MAX_BUCKETS = "maxNumParallelBuckets";

    final Setting<Duration> bucket;
    final Setting<Duration> buffer;
    final Setting<Duration> round;
    final Setting<MergeType> mergeType;
    final Setting<Long> maxSegmentRows;
    final Setting<Long> maxTaskRows;
    final MetricKeys metrics;

    /** @param prefix empty, or a placeholder and a dot */
    LevelKeys(String prefix, @Nullable String defaultBucket, String defaultBuffer) {
        Setting<Duration> anyBucket = Setting.of(
                prefix + "bucketTimePeriod",
                "period",
                "The length of a time bucket. Buckets count from 1970, in UTC.",
                LevelKeys::positive);
        bucket = defaultBucket == null ? anyBucket : anyBucket.withDefault(defaultBucket);
        buffer = Setting.period(prefix + BUFFER, "A bucket is due this long after its end.")
                .withDefault(defaultBuffer);
        round = Setting.period(prefix + "roundBucketTimePeriod", "Rounds the time column down to a multiple of this.");
        mergeType = Setting.choice(
                prefix + "mergeType",
                MergeType.class,
                "CONCAT, the default, keeps all rows. ROLLUP aggregates the metrics of rows that are otherwise equal. DEDUP"
                        + " keeps one of equal rows.");
        maxSegmentRows = Setting.number(
                        prefix + "maxNumRecordsPerSegment", 1, Integer.MAX_VALUE, "The most rows in an output.")
                .withDefault("5000000");
        maxTaskRows = Setting.number(
                        prefix + "maxNumRecordsPerTask",
                        1,
                        Long.MAX_VALUE,
                        "A bucket with more rows is shared among subtasks, which each combine only their own.")
                .withDefault("50000000");
        metrics = new MetricKeys(prefix);
    }

    /** Those that have the prefix. */
    List<Setting<?>> declared() {
        return Stream.<Setting<?>>concat(
                        Stream.of(bucket, buffer, round, mergeType, maxSegmentRows, maxTaskRows),
                        metrics.parameters().stream())
                .toList();
    }

    /** @param name empty if there is no prefix */
    Level level(
            TableInfo table, TaskSettings settings, String name, MergeType type, Set<String> erased, long maxBuckets) {
        if (table.isUpsert()) {
            throw new InvalidSettingException(table.name() + " is an upsert table, and this task would lose track of"
                    + " which row holds each key. Use UpsertCompactMergeTask");
        }
        if (table.timeColumn() == null) {
            throw new InvalidSettingException(
                    table.name() + " has no time column to make buckets of. Set segmentsConfig.timeColumnName");
        }
        String[] names = name.isEmpty() ? new String[0] : new String[] {name};
        return new Level(
                name,
                new Buckets(
                        settings.get(bucket, names), settings.find(round, names).orElse(Duration.ZERO)),
                settings.get(buffer, names),
                type,
                erased,
                metrics.aggregates(table, settings, List.of(names), type),
                settings.get(maxSegmentRows, names),
                settings.get(maxTaskRows, names),
                maxBuckets);
    }

    private static Duration positive(String text) {
        Duration period = Units.parsePeriod(text);
        if (period.isNegative() || period.isZero()) {
            throw new IllegalArgumentException("expected a period of 1s or more");
        }
        return period;
    }
}
