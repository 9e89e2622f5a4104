package io.winnow.table.state;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.TableType;
import io.winnow.table.config.Schema;
import io.winnow.table.store.Layout;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedMap;

/**
 * Everything under one raw table name at one version.
 *
 * @param commitId of the commit that made this version
 * @param floor a writer that began below this version is refused, because its files may have been swept
 * @param schema null before it is created and after it is deleted
 * @param retired by file
 * @param receipts by table id and idempotency key
 * @param tasks by id
 * @param history the latest edits, oldest first
 * @param publication null unless the tables are published to Iceberg
 */
public record LogState(
        String logId,
        long version,
        String commitId,
        Instant committedAt,
        long floor,
        @Nullable Schema schema,
        Map<TableType, TableState> tables,
        Map<String, Retired> retired,
        Map<String, Receipt> receipts,
        Map<String, TaskRecord> tasks,
        List<ConfigEdit> history,
        @Nullable Publication publication) {
    private static final int EDITS_KEPT = 100;

    public LogState {
        history = List.copyOf(history);
        tables = Persistent.map(tables);
        retired = Persistent.map(retired);
        receipts = Persistent.map(receipts);
        tasks = Persistent.map(tasks);
    }

    public static LogState empty(String logId) {
        return new LogState(
                logId, 0, "", Instant.EPOCH, 0, null, Map.of(), Map.of(), Map.of(), Map.of(), List.of(), null);
    }

    public Layout layout() {
        return new Layout(logId);
    }

    /** The schema of a log that has a table. */
    public Schema tableSchema() {
        return requireNonNull(schema, "A table cannot outlive its schema");
    }

    public TableState table(TableType type) {
        return requireNonNull(tables.get(type), "No such table");
    }

    public Optional<TableState> find(TableRef ref) {
        return Optional.ofNullable(tables.get(ref.name().type()))
                .filter(table -> TableRef.of(table).equals(ref));
    }

    /** The tables count together, because a sequence is part of a name and routes find a segment by its name alone. */
    public long nextSequence(int partition) {
        return tables.values().stream()
                .mapToLong(table -> table.partition(partition).nextSequence())
                .max()
                .orElse(0);
    }

    /** Whether either table has a live segment of this name. */
    public boolean hasSegment(String name) {
        return tables.values().stream().anyMatch(table -> table.segments().containsKey(name));
    }

    public List<TaskRecord> unfinishedTasks() {
        return tasks.values().stream()
                .filter(task -> task.subtasks().stream()
                        .anyMatch(subtask -> !subtask.status().state().isFinal()))
                .toList();
    }

    /** The subtask that holds each claimed segment of the table, by segment name. */
    public Map<String, String> claims(TableRef table) {
        Map<String, String> claims = new HashMap<>();
        for (TaskRecord task : tasks.values()) {
            if (task.table().equals(table)) {
                for (int index : task.unfinished()) {
                    task.subtasks().get(index).inputs().forEach(input -> claims.put(input, task.subtaskId(index)));
                }
            }
        }
        return claims;
    }

    public LogState advanced(String id, Instant at) {
        return new LogState(
                logId, version + 1, id, at, floor, schema, tables, retired, receipts, tasks, history, publication);
    }

    public LogState withSchema(@Nullable Schema next) {
        return new LogState(
                logId,
                version,
                commitId,
                committedAt,
                floor,
                next,
                tables,
                retired,
                receipts,
                tasks,
                history,
                publication);
    }

    public LogState withTable(TableState table) {
        return withTables(Persistent.map(tables).plus(table.name().type(), table), retired);
    }

    public LogState withoutTable(TableType type) {
        return withTables(Persistent.map(tables).minus(type), retired);
    }

    /** Takes segments out of their table and starts their grace period. */
    public LogState withDropped(TableType type, Collection<String> names, @Nullable Long keepMs) {
        TableState table = table(type);
        List<Segment> dropped = table.segmentsNamed(names);
        Long keep = keepMs == null ? table.config().deletedSegmentsRetentionMs() : keepMs;
        PSortedMap<String, Retired> next = Persistent.map(retired);
        for (Segment segment : dropped) {
            next = next.plus(
                    segment.file(), new Retired(TableRef.of(table), segment.partition(), version, committedAt, keep));
        }
        return withTables(tables, next).withTable(table.withDropped(version, dropped));
    }

    /** Makes the swap that a completed entry describes, as far as it lies within this table. */
    public LogState withSwapped(TableType type, LineageEntry entry, List<Segment> outputs, @Nullable Long keepMs) {
        LogState dropped = withDropped(type, entry.from(), keepMs);
        return dropped.withTable(dropped.table(type).withAdded(version, outputs).withEntry(entry));
    }

    /** An open entry loses its uploads. A completed one's outputs are dropped, and its inputs are live again. */
    public LogState withReverted(TableType type, String entryId) {
        LineageEntry entry = table(type).lineageEntry(entryId);
        LogState next = withTable(table(type).withEntry(entry.reverted(this)));
        if (entry.state() != LineageEntry.State.COMPLETED) {
            return next;
        }
        next = next.withDropped(type, entry.to(), null);
        if (!entry.sent().isEmpty()) {
            next = next.withDropped(TableType.OFFLINE, entry.sent(), null);
        }
        // The partition column may have changed since they were divided for a rescale that was called off.
        List<Segment> inputs = entry.hidden().values().stream()
                .map(Segment::undivided)
                .sorted(Segment.COMMIT_ORDER)
                .toList();
        return next.withTables(
                        next.tables,
                        Persistent.map(next.retired)
                                .minusAll(inputs.stream().map(Segment::file).toList()))
                .withTable(next.table(type).withRestored(version, inputs));
    }

    public LogState withReceipt(String key, Receipt receipt) {
        return new LogState(
                logId,
                version,
                commitId,
                committedAt,
                floor,
                schema,
                tables,
                retired,
                Persistent.map(receipts).plus(key, receipt),
                tasks,
                history,
                publication);
    }

    public LogState withTask(TaskRecord task) {
        return new LogState(
                logId,
                version,
                commitId,
                committedAt,
                floor,
                schema,
                tables,
                retired,
                receipts,
                Persistent.map(tasks).plus(task.id(), task),
                history,
                publication);
    }

    /** Does nothing if the table is gone. */
    public LogState withControl(TableRef table, String taskType, UnaryOperator<TaskControl> change) {
        return find(table)
                .map(found -> withTable(found.withUpkeep(upkeep -> upkeep.with(taskType, change))))
                .orElse(this);
    }

    public LogState withEdit(ConfigEdit edit) {
        List<ConfigEdit> next = Latest.plus(history, edit, EDITS_KEPT);
        return new LogState(
                logId,
                version,
                commitId,
                committedAt,
                floor,
                schema,
                tables,
                retired,
                receipts,
                tasks,
                next,
                publication);
    }

    public LogState withPublication(@Nullable Publication next) {
        return new LogState(
                logId, version, commitId, committedAt, floor, schema, tables, retired, receipts, tasks, history, next);
    }

    public LogState swept(long newFloor, List<String> files, List<String> receiptKeys, List<String> taskIds) {
        return new LogState(
                logId,
                version,
                commitId,
                committedAt,
                Math.max(floor, newFloor),
                schema,
                tables,
                Persistent.map(retired).minusAll(files),
                Persistent.map(receipts).minusAll(receiptKeys),
                Persistent.map(tasks).minusAll(taskIds),
                history,
                publication);
    }

    private LogState withTables(Map<TableType, TableState> nextTables, Map<String, Retired> nextRetired) {
        return new LogState(
                logId,
                version,
                commitId,
                committedAt,
                floor,
                schema,
                nextTables,
                nextRetired,
                receipts,
                tasks,
                history,
                publication);
    }
}
