package io.winnow.controller.metrics;

import io.winnow.cluster.metrics.Labels;
import io.winnow.cluster.metrics.Metric;
import io.winnow.cluster.metrics.Scrape;
import io.winnow.controller.task.GeneratorRuns;
import io.winnow.table.state.PartitionState;
import io.winnow.table.state.Quarantine;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** What a table holds, and how its upkeep is going. */
record TableGauges(Scrape scrape, GeneratorRuns runs, Instant now) {
    private static final Metric SEGMENTS = Metric.gauge("winnow_table_segments", "Live segments.");
    private static final Metric BYTES = Metric.gauge("winnow_table_bytes", "The size of the live segments.");
    private static final Metric SNAPSHOT_AGE =
            Metric.gauge("winnow_snapshot_age_seconds", "The age of the partition's newest snapshot of validDocIds.");
    private static final Metric SNAPSHOT_LAG =
            Metric.gauge("winnow_snapshot_lag_steps", "Changes to the partition that no snapshot shows yet.");
    private static final Metric QUARANTINED =
            Metric.gauge("winnow_quarantined_segments", "Segments that are held back for a while after a failure.");
    private static final Metric DEAD_LETTERS =
            Metric.gauge("winnow_dead_letter_segments", "Segments that are held back until an operator replays them.");
    private static final Metric BACKLOG_SEGMENTS =
            Metric.gauge("winnow_backlog_segments", "Segments that await the task, by the latest plan.");
    private static final Metric BACKLOG_BYTES =
            Metric.gauge("winnow_backlog_bytes", "The size of the segments that await the task, by the latest plan.");
    private static final Metric SINCE_SUCCESS = TaskGauges.pinot(
            "timeMsSinceLastSuccessfulMinionTaskGeneration", "Time since the generator last ran without an error.");
    private static final Metric LAST_FAILED = TaskGauges.pinot(
            "lastMinionTaskGenerationEncountersError", "1 if the generator's latest run failed, otherwise 0.");

    void report(TableState table) {
        Labels labels = Labels.of(table.name());
        scrape.add(SEGMENTS, labels, table.segments().size());
        scrape.add(
                BYTES,
                labels,
                table.segments().values().stream()
                        .mapToLong(live -> live.segment().bytes())
                        .sum());
        if (table.isUpsert()) {
            table.partitions()
                    .forEach((number, partition) -> reportSnapshot(labels.with("partition", number), partition));
        }
    }

    void report(TableState table, String taskType) {
        Labels labels = Labels.of(table.name(), taskType);
        Collection<Quarantine> held =
                table.upkeep().control(taskType).quarantined().values();
        scrape.add(
                DEAD_LETTERS,
                labels,
                held.stream().filter(Quarantine::isDeadLetter).count());
        scrape.add(
                QUARANTINED,
                labels,
                held.stream()
                        .filter(entry -> !entry.isDeadLetter() && entry.holdsAt(now))
                        .count());
        runs.find(table.name(), taskType)
                .ifPresent(record -> reportRuns(labels, record, table.upkeep().createdAt()));
    }

    /** Only for a type that the table has, since no later run would bring another's up to date. */
    void reportWatermarks(TableState table, String taskType) {
        runs.find(table.name(), taskType)
                .filter(record ->
                        lastSuccess(record, table.upkeep().createdAt()).isPresent())
                .ifPresent(record -> new WatermarkGauges(scrape).report(table.name(), taskType, record.watermarks()));
    }

    private void reportSnapshot(Labels labels, PartitionState partition) {
        scrape.add(
                SNAPSHOT_LAG,
                labels,
                partition.stepsAfter(partition.snapshotVersion()).size());
        partition.snapshots().stream()
                .map(SnapshotRef::committedAt)
                .max(Comparator.naturalOrder())
                .ifPresent(at -> scrape.addSeconds(SNAPSHOT_AGE, labels, since(at)));
    }

    /** Runs are kept by name, so those from before the table was created are another table's. */
    private static Optional<Instant> lastSuccess(GeneratorRuns.Record record, Instant createdAt) {
        return record.successes().stream().findFirst().filter(at -> !at.isBefore(createdAt));
    }

    private void reportRuns(Labels labels, GeneratorRuns.Record record, Instant createdAt) {
        Optional<Instant> success = lastSuccess(record, createdAt);
        boolean failed = record.lastFailed() && !record.errors().lastKey().isBefore(createdAt);
        if (success.isPresent() || failed) {
            scrape.add(LAST_FAILED, labels, failed ? 1 : 0);
        }
        success.ifPresent(at -> {
            scrape.add(SINCE_SUCCESS, labels, since(at).toMillis());
            scrape.add(BACKLOG_SEGMENTS, labels, record.backlog().segmentCountAwaitingCompaction());
            scrape.add(BACKLOG_BYTES, labels, record.backlog().bytesAwaitingCompaction());
        });
    }

    private Duration since(Instant at) {
        return at.isAfter(now) ? Duration.ZERO : Duration.between(at, now);
    }
}
