package io.winnow.table.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.TableType;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.CommitRewrite;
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
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Committed;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskOrigin;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalStore;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import io.winnow.table.validity.SparseSnapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.roaringbitmap.RoaringBitmap;

/** A log with one table on a real folder, and shorthands for its commits. Segment files hold no rows. */
public final class Orders {
    public static final String UPSERT =
            "{\"tableName\": \"orders\", \"tableType\": \"REALTIME\", \"upsertConfig\": {\"mode\": \"FULL\"}}";
    public static final String KEYLESS = "{\"tableName\": \"orders\", \"tableType\": \"REALTIME\"}";
    public static final TableRef REF = new TableRef(new TableName("orders", TableType.REALTIME), "t1", 0);
    public static final RetryPolicy RETRY = new RetryPolicy(2, Duration.ofSeconds(30), Duration.ofSeconds(300), 2);
    public static final Schema SCHEMA = SchemaParser.parse(json("""
            {"schemaName": "orders", "primaryKeyColumns": ["id"],
             "dimensionFieldSpecs": [{"name": "id", "dataType": "STRING"}],
             "dateTimeFieldSpecs": [{"name": "at", "dataType": "TIMESTAMP", "format": "TIMESTAMP", "granularity": "1:SECONDS"}]}
            """), null).value();

    public final SettableClock clock = new SettableClock();
    public final MemoryPointers pointers = new MemoryPointers();
    public final DeepStore store;
    public final TableLog log;

    public Orders(Path folder, String config) throws IOException {
        store = new LocalStore(folder);
        pointers.set("orders", new Pointer("orders-1", 0, null));
        log = reopen();
        log.commit((state, now) ->
                List.of(new Change.ConfigureSchema(SCHEMA), new Change.ConfigureTable("t1", 0, config(config))));
    }

    public static TableConfig config(String text) {
        return TableConfigParser.parse(json(text), SCHEMA).value();
    }

    public static PendingRescale rescale(int partitions) {
        return new PendingRescale(config(UPSERT).partitioning().withCount(partitions), "Rescale", Map.of("n", "2"));
    }

    public static void assertFails(ErrorCode code, String words, ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        WinnowException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    public TableLog reopen() {
        return new TableLog("orders", store, pointers, clock);
    }

    public TableState table() {
        return log.state().table(TableType.REALTIME);
    }

    public StoredSegment stage(long beganAt, long rows, TimeRange times) {
        String id = UUID.randomUUID().toString();
        return new StoredSegment(id, put(log.state().layout().segment(beganAt, id)), 0, rows, 1, 7, times, Map.of());
    }

    public StoredSegment stage(long rows) {
        return stage(log.state().version(), rows, null);
    }

    public Segment append(StoredSegment staged) {
        Committed committed = log.commit(new AppendRows(REF, List.of(staged), List.of(), null));
        return ((Change.Append) committed.changes().get(0)).segments().get(0);
    }

    public Segment append() {
        return append(stage(10));
    }

    /** A snapshot of the latest version, in which the given segments have no valid row. */
    public void snapshot(Segment... empty) {
        LogState state = log.state();
        List<SegmentValidity> segments = table().segmentsInOrder().stream()
                .map(segment -> List.of(empty).contains(segment)
                        ? new SegmentValidity(segment, new RoaringBitmap(), new RoaringBitmap())
                        : SegmentValidity.allValid(segment))
                .toList();
        Snapshot snapshot =
                new Snapshot(REF, 0, state.version(), table().config().upsert(), null, segments);
        log.commit(new RecordSnapshot(
                SparseSnapshot.of(snapshot),
                put(state.layout().snapshot(state.version(), UUID.randomUUID().toString()))));
    }

    public TaskRecord plan(Segment... inputs) {
        SubtaskRecord subtask = new SubtaskRecord(0, Segment.names(List.of(inputs)), Map.of(), SubtaskStatus.WAITING);
        return new TaskRecord(
                "Task_Merge_" + UUID.randomUUID(),
                "Merge",
                REF,
                new TaskOrigin(
                        "MANUAL_TRIGGER", new RunMark(table().upkeep().appends(), clock.instant()), Map.of(), false),
                log.state().version(),
                Map.of(),
                List.of(subtask));
    }

    public SubtaskRef start(TaskRecord task, String token) {
        log.commit(TaskSteps.record(task));
        SubtaskRef ref = SubtaskRef.of(task, 0);
        attempt(ref, token);
        return ref;
    }

    /** The dispatch has the token for its id. */
    public void attempt(SubtaskRef ref, String token) {
        log.commit(TaskSteps.dispatch(ref, new Dispatch(token, "Minion_1", "session", clock.instant())));
        log.commit(TaskSteps.start(ref, token, token));
    }

    public CommitRewrite rewrite(SubtaskRef ref, String token, long rows, Map<String, Long> leftBehind) {
        long beganAt = ref.subtask(log.state()).status().beganAt();
        String sources =
                put(log.state().layout().sources(beganAt, UUID.randomUUID().toString()));
        List<StoredSegment> outputs = List.of(stage(beganAt, rows, null));
        Rewritten rewritten =
                table().isUpsert() ? new Rewritten.Moved(outputs, sources) : new Rewritten.Replaced(outputs);
        return new CommitRewrite(ref, token, "compacted", rewritten, new RowTally(leftBehind, 0, 0, 0, false), RETRY);
    }

    private String put(String key) {
        try {
            store.put(key, new byte[1]);
            return key;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode json(String text) {
        return ConfigJson.read(text.getBytes(UTF_8), ErrorCode.INVALID_REQUEST);
    }
}
