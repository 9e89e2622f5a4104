package io.winnow.controller.metrics;

import io.winnow.cluster.metrics.Labels;
import io.winnow.cluster.metrics.Metric;
import io.winnow.cluster.metrics.Scrape;
import io.winnow.spi.plan.Watermark;
import io.winnow.table.config.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The watermarks of a generator's latest run. */
record WatermarkGauges(Scrape scrape) {
    private static final Metric AT =
            Metric.gauge("winnow_watermark_seconds", "The epoch time before which the task has nothing left to do.");
    private static final Metric BEHIND =
            Metric.gauge("winnow_watermark_buckets_behind", "Time buckets that are old enough and not done.");
    private static final Metric ROLLUP_DELAY = TaskGauges.pinot(
            "mergeRollupTaskDelayInNumBuckets",
            "Time buckets that are old enough and not merged. taskType is the level.");

    void report(TableName table, String taskType, List<Watermark> watermarks) {
        for (Watermark watermark : watermarks) {
            Labels labels = Labels.of(table, taskType).with("level", watermark.level());
            scrape.addSeconds(AT, labels, Duration.between(Instant.EPOCH, watermark.at()));
            scrape.add(BEHIND, labels, watermark.bucketsBehind());
            if (taskType.equals("MergeRollupTask")) {
                // Pinot's exporter takes the last part of a gauge's name for the task type, and here that is the level.
                scrape.add(ROLLUP_DELAY, Labels.of(table, watermark.level()), watermark.bucketsBehind());
            }
        }
    }
}
