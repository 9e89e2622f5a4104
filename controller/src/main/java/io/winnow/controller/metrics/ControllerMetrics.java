package io.winnow.controller.metrics;

import io.winnow.cluster.metrics.Labels;
import io.winnow.cluster.metrics.Metric;
import io.winnow.cluster.metrics.Scrape;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.stream.Streams;
import io.winnow.controller.task.Launcher;
import io.winnow.table.config.TableName;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;

/** All that a controller reports. A standby has only its counters, so that sums over controllers stay right. */
public final class ControllerMetrics {
    private static final Metric LEADER = Metric.gauge("winnow_leader", "1 on the controller that leads, otherwise 0.");
    private static final Metric LOADED = Metric.gauge(
            "winnow_table_loaded", "0 while the table's log cannot be read; its other gauges are then absent.");
    private static final Metric MINIONS = Metric.gauge("pinot_controller_onlineMinionInstances_Value", "Live minions.");

    private final Supplier<Optional<Catalog>> term;
    private final Launcher launcher;
    private final Streams streams;
    private final Set<String> taskTypes;
    private final Clock clock;
    private volatile OptionalInt minions = OptionalInt.empty();

    /** @param term empty on a standby; it must not wait for ZooKeeper */
    public ControllerMetrics(
            Supplier<Optional<Catalog>> term, Launcher launcher, Streams streams, Set<String> taskTypes, Clock clock) {
        this.term = term;
        this.launcher = launcher;
        this.streams = streams;
        this.taskTypes = taskTypes;
        this.clock = clock;
    }

    /** Only ZooKeeper knows this, so it is asked between scrapes. */
    public void noteLiveMinions(int count) {
        minions = OptionalInt.of(count);
    }

    public void report(Scrape scrape) {
        Optional<Catalog> catalog = term.get();
        scrape.add(LEADER, Labels.NONE, catalog.isPresent() ? 1 : 0);
        catalog.ifPresent(leading -> reportAsLeader(scrape, leading));
        launcher.meters().tally().report(scrape);
    }

    private void reportAsLeader(Scrape scrape, Catalog catalog) {
        Instant now = clock.instant();
        minions.ifPresent(count -> scrape.add(MINIONS, Labels.NONE, count));
        TaskGauges tasks = new TaskGauges(scrape, now);
        TableGauges tables = new TableGauges(scrape, launcher.runs(), now);
        TaskConfigs configs = TaskConfigs.of(catalog.knownControls().orElse(ClusterControls.NONE));
        List<TaskRecord> allTasks = new ArrayList<>();
        for (TableLog log : catalog.logs()) {
            Optional<LogState> known = log.knownState();
            // The log of a deleted table stays, empty.
            if (known.isEmpty() || !known.get().tables().isEmpty()) {
                scrape.add(LOADED, Labels.of("table", log.name()), known.isPresent() ? 1 : 0);
            }
            known.ifPresent(state -> streams.report(scrape, state));
            known.ifPresent(state -> state.tables().values().forEach(table -> {
                List<TaskRecord> own = state.tasks().values().stream()
                        .filter(task -> task.table().equals(TableRef.of(table)))
                        .toList();
                allTasks.addAll(own);
                tables.report(table);
                Set<String> configured = configs.on(table.config()).keySet();
                configured.forEach(taskType -> tables.reportWatermarks(table, taskType));
                for (String taskType : typesOf(table, configured, own)) {
                    tasks.report(table, taskType, ofType(own, taskType));
                    tables.report(table, taskType);
                }
            }));
        }
        taskTypes.forEach(taskType -> tasks.report(taskType, ofType(allTasks, taskType)));
        launcher.meters().tally().forgetTables(name -> isGone(catalog, name));
    }

    /** A type that was run ad hoc, or has left the config, may still have tasks and dead letters. */
    private static Set<String> typesOf(TableState table, Set<String> configured, List<TaskRecord> tasks) {
        Set<String> types = new HashSet<>(configured);
        types.addAll(table.upkeep().controls().keySet());
        tasks.forEach(task -> types.add(task.taskType()));
        return types;
    }

    private static List<TaskRecord> ofType(List<TaskRecord> tasks, String taskType) {
        return tasks.stream().filter(task -> task.taskType().equals(taskType)).toList();
    }

    private static boolean isGone(Catalog catalog, TableName name) {
        return catalog.find(name.raw())
                .flatMap(TableLog::knownState)
                .filter(state -> !state.tables().containsKey(name.type()))
                .isPresent();
    }
}
