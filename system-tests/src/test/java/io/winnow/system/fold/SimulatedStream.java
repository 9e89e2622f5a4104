package io.winnow.system.fold;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cluster.Plugins;
import io.winnow.controller.ControllerSettings;
import io.winnow.controller.policy.FoldSettings;
import io.winnow.controller.policy.PlanCheck;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.task.FoldAlarm;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableType;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.CommitRewrite;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.commit.RecordSnapshot;
import io.winnow.table.commit.RetryPolicy;
import io.winnow.table.commit.Rewritten;
import io.winnow.table.commit.RowTally;
import io.winnow.table.commit.StoredSegment;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskOrigin;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.sweep.SweepPlanner;
import io.winnow.table.sweep.Sweeper;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import io.winnow.table.validity.SparseSnapshot;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;
import org.roaringbitmap.RoaringBitmap;

/**
 * A stream's table in steps of five seconds. The settings, trigger, planner, executor, commit checks, log and sweeper
 * are the product's, with its defaults. Files hold no rows, and a fold commits one step after it was planned.
 */
final class SimulatedStream {
    static final Duration STEP = Duration.ofSeconds(5);
    static final int PARTITIONS = 2;

    private static final ControllerSettings DEFAULTS = ControllerSettings.parse(Map.of());
    private static final RetryPolicy RETRY = new RetryPolicy(1, Duration.ZERO, Duration.ZERO, 1);
    private static final String TOKEN = "token";
    private static final Schema SCHEMA = SchemaParser.parse(json("""
            {"schemaName": "events", "primaryKeyColumns": ["id"],
             "dimensionFieldSpecs": [{"name": "id", "dataType": "LONG"}],
             "dateTimeFieldSpecs": [{"name": "at", "dataType": "TIMESTAMP", "format": "TIMESTAMP", "granularity": "1:SECONDS"}]}
            """), null).value();
    private static final String CONFIG = """
            {"tableName": "events", "tableType": "REALTIME", "upsertConfig": {"mode": "%s"},
             "tableIndexConfig": {
               "segmentPartitionConfig": {"columnPartitionMap": {"id": {"functionName": "Murmur", "numPartitions": 2}}},
               "streamConfigs": {"streamType": "kafka", "stream.kafka.topic.name": "events",
                                 "stream.kafka.broker.list": "127.0.0.1:9092",
                                 "stream.kafka.decoder.class.name": "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder"}}}
            """;

    /** An output that has only its count and its marks. */
    private record Counted(long rows, long bytes, Map<String, String> marks) implements Output {
        @Override
        public Output withMetadata(String key, String value) {
            Map<String, String> more = new HashMap<>(marks);
            more.put(key, value);
            return new Counted(rows, bytes, more);
        }
    }

    private record Running(int partition, List<String> inputFiles, String output, CommitRewrite commit) {}

    final MemoryCluster cluster = new MemoryCluster();
    final TableLog log = reopen();
    long appendedRows;
    long rewrittenRows;

    private final TaskPlugin plugin = new Plugins(Plugins.builtIn()).get(Folds.TASK_TYPE);
    private final Sweeper sweeper = new Sweeper(cluster, cluster.pointers, new SweepPlanner(DEFAULTS.gracePeriod()));
    private final List<ValidRows> servers = List.of(new ValidRows(), new ValidRows());
    private final List<Running> running = new ArrayList<>();
    private final TableRef ref;
    private final FoldAlarm alarm;
    private final TaskSettings settings;
    private Instant lastSweep = cluster.instant();
    private long ids;

    /** One server has both partitions. */
    SimulatedStream(String upsertMode) {
        TableConfig config = TableConfigParser.parse(json(CONFIG.formatted(upsertMode)), SCHEMA)
                .value();
        log.commit(
                (state, now) -> List.of(new Change.ConfigureSchema(SCHEMA), new Change.ConfigureTable("t", 0, config)));
        ref = TableRef.of(table());
        Map<String, String> given = new TaskConfigs(List.of()).overlay(config, Folds.TASK_TYPE, Map.of());
        alarm = new FoldAlarm(given, cluster);
        settings = TaskSettings.parse(
                plugin.settings(), FoldSettings.withThresholds(Folds.TASK_TYPE, given, config, () -> 1));
    }

    TableLog reopen() {
        return new TableLog(MemoryCluster.NAME, cluster, cluster.pointers, cluster);
    }

    TableState table() {
        return log.state().table(TableType.REALTIME);
    }

    long expectedRows() {
        return table().isUpsert() ? servers.stream().mapToLong(ValidRows::keys).sum() : appendedRows;
    }

    long validRows(Segment segment) {
        return servers.get(segment.partition()).in(segment.file());
    }

    /** @param nextKey from the number of a partition's keys so far, which also stands for a new key */
    void append(int rowsPerPartition, IntUnaryOperator nextKey) throws IOException {
        List<StoredSegment> staged = new ArrayList<>();
        for (int partition = 0; partition < PARTITIONS; partition++) {
            StoredSegment segment = store(partition, rowsPerPartition, Map.of());
            ValidRows server = servers.get(partition);
            if (table().isUpsert()) {
                for (int row = 0; row < rowsPerPartition; row++) {
                    server.write(segment.file(), nextKey.applyAsInt(server.keys()));
                }
            } else {
                server.add(segment.file(), rowsPerPartition);
            }
            staged.add(segment);
            appendedRows += rowsPerPartition;
        }
        log.commit(new AppendRows(ref, staged, List.of(), null));
    }

    /**
     * What the minion, the servers and the controller do until the next append.
     *
     * @param atPeak runs before each thing that takes segments or files away: a fold, a drop and a sweep
     */
    void pass(Runnable atPeak) throws IOException {
        if (!running.isEmpty()) {
            atPeak.run();
        }
        for (Running fold : running) {
            log.commit(fold.commit());
            servers.get(fold.partition()).move(fold.inputFiles(), fold.output());
        }
        running.clear();
        for (int partition = 0; partition < PARTITIONS; partition++) {
            snapshot(partition);
        }
        atPeak.run();
        if (alarm.takeTurn(log.state(), table())) {
            start(planAndDrop());
        }
        if (!lastSweep.plus(DEFAULTS.sweepPeriod()).isAfter(cluster.instant())) {
            lastSweep = cluster.instant();
            sweeper.sweep(log);
        }
        cluster.advance(STEP);
    }

    private void snapshot(int partition) throws IOException {
        LogState state = log.state();
        List<SegmentValidity> segments = table().segments().values().stream()
                .map(live -> live.segment())
                .filter(segment -> segment.partition() == partition)
                .map(segment -> new SegmentValidity(
                        segment, RoaringBitmap.bitmapOfRange(0, Math.min(1, validRows(segment))), new RoaringBitmap()))
                .toList();
        SparseSnapshot snapshot = SparseSnapshot.of(
                new Snapshot(ref, partition, state.version(), table().config().upsert(), null, segments));
        if (RecordSnapshot.isNeeded(state, snapshot)) {
            log.commit(new RecordSnapshot(snapshot, put(state.layout().snapshot(state.version(), "" + ids++))));
        }
    }

    private Plan planAndDrop() {
        List<Candidate> candidates = table().segmentsInOrder().stream()
                .map(segment -> new Candidate(segment.info(), OptionalLong.of(validRows(segment)), null))
                .toList();
        PlanRequest request = new PlanRequest(table().config().info(SCHEMA), candidates, settings, cluster.instant());
        Plan plan = PlanCheck.completed(plugin.generator().plan(request), candidates, Folds.TASK_TYPE);
        log.commit(DropSegments.emptied(ref, plan.drop()));
        return plan;
    }

    private void start(Plan plan) throws IOException {
        if (plan.subtasks().isEmpty()) {
            return;
        }
        RunMark mark = new RunMark(table().upkeep().appends(), cluster.instant());
        TaskRecord task = new TaskRecord(
                "Task_" + Folds.TASK_TYPE + "_" + ids++,
                Folds.TASK_TYPE,
                ref,
                new TaskOrigin("COMMIT_TRIGGER", mark, Map.of(), false),
                log.state().version(),
                Map.of(),
                plan.subtasks().stream()
                        .map(subtask -> new SubtaskRecord(
                                table().segment(subtask.inputs().get(0))
                                        .segment()
                                        .partition(),
                                subtask.inputs(),
                                subtask.parameters(),
                                SubtaskStatus.WAITING))
                        .toList());
        log.commit(TaskSteps.record(task));
        for (int index : task.unfinished()) {
            SubtaskRef subtask = SubtaskRef.of(task, index);
            log.commit(TaskSteps.dispatch(subtask, new Dispatch(TOKEN, "Minion_0", "session", cluster.instant())));
            log.commit(TaskSteps.start(subtask, TOKEN, TOKEN));
            running.add(execute(subtask, task.subtasks().get(index)));
        }
    }

    private Running execute(SubtaskRef ref, SubtaskRecord subtask) throws IOException {
        List<Segment> inputs = table().segmentsNamed(subtask.inputs());
        long rows = inputs.stream().mapToLong(this::validRows).sum();
        TaskContext context = (TaskContext) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TaskContext.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "parameters" -> subtask.parameters();
                    case "merge" -> List.of(new Counted(rows, rows, Map.of()));
                    default -> throw new UnsupportedOperationException(method.getName());
                });
        TaskResult result = plugin.executor().execute(context);
        StoredSegment output =
                store(subtask.partition(), rows, ((Counted) result.outputs().get(0)).marks());
        rewrittenRows += rows;
        Rewritten rewritten = table().isUpsert()
                ? new Rewritten.Moved(
                        List.of(output),
                        put(log.state().layout().sources(log.state().version(), "" + ids++)))
                : new Rewritten.Replaced(List.of(output));
        return new Running(
                subtask.partition(),
                inputs.stream().map(Segment::file).toList(),
                output.file(),
                new CommitRewrite(ref, TOKEN, result.namePrefix(), rewritten, RowTally.ALL_COPIED, RETRY));
    }

    private StoredSegment store(int partition, long rows, Map<String, String> marks) throws IOException {
        String id = "" + ids++;
        String file = put(log.state().layout().segment(log.state().version(), id));
        return new StoredSegment(id, file, partition, rows, rows, 0, null, marks);
    }

    private String put(String key) throws IOException {
        cluster.put(key, new byte[0]);
        return key;
    }

    private static JsonNode json(String text) {
        return ConfigJson.read(text.getBytes(UTF_8), ErrorCode.INVALID_REQUEST);
    }
}
