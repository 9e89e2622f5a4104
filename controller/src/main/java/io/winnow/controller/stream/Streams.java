package io.winnow.controller.stream;

import io.winnow.cluster.metrics.Labels;
import io.winnow.cluster.metrics.Metric;
import io.winnow.cluster.metrics.Scrape;
import io.winnow.controller.catalog.Catalog;
import io.winnow.stream.KafkaTopic;
import io.winnow.stream.Problem;
import io.winnow.stream.Starts;
import io.winnow.stream.Topic;
import io.winnow.stream.TopicException;
import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.StreamConfig.StartingPoint;
import io.winnow.table.log.Committed;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The leader's stream chores, and what its stream routes share. */
public final class Streams {
    private static final Metric LAG =
            Metric.gauge("winnow_stream_lag_offsets", "The topic partition's end, less its committed offset.");
    private static final Metric REJECTED = Metric.counter(
            "winnow_stream_rejected_messages_total", "Messages that could not be decoded, or had a refused row.");
    private static final Metric PROBLEMS =
            Metric.gauge("winnow_stream_problems", "Problems that the table's status lists.");
    private static final Metric PAUSED = Metric.gauge("winnow_stream_paused", "1 while consumption is paused.");

    private final Reports reports = new Reports();
    private final Runnable onPartitionsChanged;
    private final Clock clock;

    public Streams(Runnable onPartitionsChanged, Clock clock) {
        this.onPartitionsChanged = onPartitionsChanged;
        this.clock = clock;
    }

    Reports reports() {
        return reports;
    }

    Instant now() {
        return clock.instant();
    }

    void partitionsChanged() {
        onPartitionsChanged.run();
    }

    StreamView current(StreamTable table) {
        return StreamView.reported(table, reports).refreshed(() -> ends(table));
    }

    /** @throws TopicException unless the brokers give the end of each partition of the topic that the table knows */
    Map<Integer, Long> ends(StreamTable table) {
        try (Topic topic = new KafkaTopic(table.config())) {
            Topic.Description description = topic.describe();
            if (table.stream().pending() == null
                    && !description.id().equals(table.stream().topicId())) {
                throw new TopicException(
                        Problem.replaced(table.name(), table.config().topic()), null);
            }
            return Starts.all(topic, description.numbers(), StartingPoint.LARGEST);
        }
    }

    /** Finds the offsets of a pending start now, if it can, so that the answer may give them. */
    Opening.Start settle(TableLog log, StreamTable table) {
        StartingPoint pending = table.stream().pending();
        if (pending == null) {
            return Opening.Start.unchanged(table.config().topic(), table.offsets());
        }
        Opening opening = Opening.ask(table.config(), pending, StreamSteps.Found.storedIn(table.table()), now());
        Committed settled = log.commit(
                opening.found() == null
                        ? StreamSteps.defer(table.claim(), opening.point())
                        : StreamSteps.found(table.claim(), opening.found()));
        partitionsChanged();
        // A server may have been quicker.
        return StreamTable.in(settled.state())
                .filter(after -> settled.changes().isEmpty() && after.stream().pending() == null)
                .map(after -> Opening.Start.unchanged(after.config().topic(), after.offsets()))
                .orElseGet(opening::start);
    }

    /** As the servers last reported them. */
    public List<String> knownProblems(LogState state, TableState table) {
        return StreamTable.among(state, List.of(table)).stream()
                .flatMap(stream -> StreamView.reported(stream, reports).problems().stream())
                .map(Problem::message)
                .toList();
    }

    /** It asks no one, so a scrape waits for no broker. */
    public void report(Scrape scrape, LogState state) {
        StreamTable.in(state).ifPresent(table -> {
            StreamView view = StreamView.reported(table, reports);
            Labels labels = Labels.of(table.name());
            scrape.add(PAUSED, labels, table.stream().pause() == null ? 0 : 1);
            scrape.add(PROBLEMS, labels, view.problems().size());
            scrape.add(REJECTED, labels, table.table().upkeep().rejections().total());
            for (StreamView.Partition partition : view.partitions()) {
                if (partition.lag() != null) {
                    scrape.add(LAG, labels.with("partition", partition.partition()), partition.lag());
                }
            }
        });
    }

    /** Forgets rejected messages that are past their time, whose files the sweeper then deletes, and old reports. */
    public void tidy(Catalog catalog) {
        reports.forgetStale();
        catalog.forEachLog("forget the rejected messages of", log -> {
            for (TableState table : log.state().tables().values()) {
                if (table.upkeep().rejections().excess(clock.instant()) > 0) {
                    log.commit(new StreamSteps(TableRef.of(table)).expireRejections());
                }
            }
        });
    }
}
