package io.winnow.controller.policy;

import io.winnow.table.config.FlushThresholds;
import io.winnow.table.config.StreamConfig;
import io.winnow.table.config.TableConfig;
import io.winnow.table.state.Folds;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntSupplier;

/** The settings that a table's stream implies for its {@link Folds#TASK_TYPE}. Whatever was given wins over them. */
public final class FoldSettings {
    /** A minute of 5-second commits. An append adds a segment to a partition, so counting them bounds those. */
    private static final String COMMITS = "12";

    private static final String PERIOD = "1m";

    private FoldSettings() {}

    /** A table's task types, with the fold and its triggers if the table has a stream. */
    public static Map<String, Map<String, String>> addedTo(Map<String, Map<String, String>> tasks, TableConfig table) {
        if (table.ingestion().stream() == null) {
            return tasks;
        }
        Map<String, String> fold = new TreeMap<>(tasks.getOrDefault(Folds.TASK_TYPE, Map.of()));
        if (!fold.containsKey(CommonSettings.SCHEDULE.key())
                && !fold.containsKey(CommonSettings.TRIGGER_STRATEGY.key())) {
            fold.putIfAbsent(CommonSettings.TRIGGER_COMMITS.key(), COMMITS);
            fold.putIfAbsent(CommonSettings.TRIGGER_PERIOD.key(), PERIOD);
        }
        Map<String, Map<String, String>> all = new TreeMap<>(tasks);
        all.put(Folds.TASK_TYPE, fold);
        return all;
    }

    public static boolean isTurnedOff(String taskType, Map<String, String> given) {
        return Folds.isFold(taskType)
                && given.getOrDefault("enabled", "").strip().equalsIgnoreCase("false");
    }

    /**
     * The settings of a plan, with the flush thresholds among them if it is a fold's.
     *
     * @param liveServers asked only if the rows are shared among a server's partitions
     */
    public static Map<String, String> withThresholds(
            String taskType, Map<String, String> given, TableConfig table, IntSupplier liveServers) {
        StreamConfig stream = table.ingestion().stream();
        if (stream == null || !Folds.isFold(taskType)) {
            return given;
        }
        FlushThresholds flush = stream.flush();
        long limit = flush.measure() == FlushThresholds.Measure.SERVER_ROWS
                ? Math.max(1, flush.limit() / partitionsPerServer(table, liveServers))
                : flush.limit();
        Map<String, String> settings = new TreeMap<>(given);
        settings.putIfAbsent(
                flush.measure() == FlushThresholds.Measure.SEGMENT_BYTES
                        ? "desiredSegmentSize"
                        : "maxNumRecordsPerSegment",
                Long.toString(limit));
        settings.putIfAbsent("maxOpenPeriod", flush.timeMs() / 1_000 + "s");
        return settings;
    }

    /** The most that one server has when the replicas are spread evenly. */
    private static int partitionsPerServer(TableConfig table, IntSupplier liveServers) {
        int partitions = table.partitioning().count();
        if (partitions == 1) {
            return 1;
        }
        int servers = Math.max(1, liveServers.getAsInt());
        return (partitions * Math.min(table.replication(), servers) + servers - 1) / servers;
    }
}
