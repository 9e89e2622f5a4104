package io.winnow.tasks.mergerollup;

import io.winnow.query.Budget;
import io.winnow.query.Engine;
import io.winnow.query.SegmentView;
import io.winnow.query.ViewQuery;
import io.winnow.query.WideColumns;
import io.winnow.segment.SegmentFile;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.RowPredicate;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.config.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An executor's context on Parquet files and DuckDB, without the minion around it. */
final class FileContext implements TaskContext {
    private static final long QUERY_MEMORY = 64L << 20;
    private static final Set<DataType> HAVE_LENGTH = Set.of(DataType.STRING, DataType.JSON, DataType.BYTES);
    private static final Field TIME =
            new Field(1, "at", DataType.TIMESTAMP, false, 0, Field.Role.DATE_TIME, null, null, null, null, false);

    private final TableInfo table;
    private final TaskSettings settings;
    private final Map<String, String> parameters;
    private final List<LocalTable.Stored> inputs;
    private final Path folder;
    private final Set<LocalTable.Limit> limits;
    private long accountedFor;

    record Written(SegmentFile file, boolean offline, Map<String, String> metadata) implements Output {
        @Override
        public long rows() {
            return file.rows();
        }

        @Override
        public long bytes() {
            return file.bytes();
        }

        @Override
        public Output withMetadata(String key, String value) {
            Map<String, String> more = new HashMap<>(metadata);
            more.put(key, value);
            return new Written(file, offline, more);
        }
    }

    private record Selected(List<String> names, List<Object> values) implements Row {
        @Override
        public Object get(int column) {
            return values.get(column);
        }

        @Override
        public Object get(String column) {
            return values.get(names.indexOf(column));
        }
    }

    FileContext(
            TableInfo table,
            TaskSettings settings,
            Map<String, String> parameters,
            List<LocalTable.Stored> inputs,
            Path folder,
            Set<LocalTable.Limit> limits) {
        this.table = table;
        this.settings = settings;
        this.parameters = parameters;
        this.inputs = inputs;
        this.folder = folder;
        this.limits = limits;
    }

    /** The input rows that the written ones stand for. */
    long accountedFor() {
        return accountedFor;
    }

    @Override
    public TableInfo table() {
        return table;
    }

    @Override
    public TaskSettings settings() {
        return settings;
    }

    @Override
    public Map<String, String> parameters() {
        return parameters;
    }

    @Override
    public List<SegmentInfo> inputs() {
        return inputs.stream().map(LocalTable.Stored::info).toList();
    }

    @Override
    public Clock clock() {
        return Clock.fixed(Fixtures.NOW, ZoneOffset.UTC);
    }

    @Override
    public List<Output> merge(OutputLimits limits) throws IOException {
        try (RowWriter writer = writeRows(limits)) {
            for (LocalTable.Stored input : inputs) {
                for (List<Object> row : input.rows()) {
                    writer.writeCombined(row, 1);
                }
            }
            return writer.finish();
        }
    }

    @Override
    public List<Column> tooWideToSort(List<Column> among) throws IOException {
        if (limits.contains(LocalTable.Limit.ALL_WIDE)) {
            return among.stream()
                    .filter(column -> column.multiValue() || HAVE_LENGTH.contains(column.type()))
                    .toList();
        }
        return WideColumns.among(among, view(), new Budget(QUERY_MEMORY, folder), Engine.Watch.NEVER_STOPS);
    }

    private SegmentView view() {
        return new SegmentView(
                table.columns(),
                inputs.stream()
                        .map(input -> SegmentView.Part.whole(
                                input.file(), input.info().rows()))
                        .toList());
    }

    @Override
    public RowReader query(String select, List<Column> attached) throws IOException {
        if (limits.contains(LocalTable.Limit.TOO_MANY_GROUPS) && select.contains("GROUP BY")) {
            return query("SELECT list(range) FROM range(1000000000)");
        }
        ViewQuery.Rows rows = new ViewQuery(view(), TIME, select, attached)
                .open(new Budget(QUERY_MEMORY, folder), Engine.Watch.NEVER_STOPS);
        return new RowReader() {
            @Override
            public Row next() throws IOException {
                Object[] values = rows.next();
                return values == null ? null : new Selected(rows.names(), Arrays.asList(values));
            }

            @Override
            public void close() throws IOException {
                rows.close();
            }
        };
    }

    @Override
    public RowWriter writeRows(OutputLimits limits) {
        return new Writer(limits, false);
    }

    @Override
    public RowWriter writeOfflineRows(OutputLimits limits) {
        return new Writer(limits, true);
    }

    @Override
    public Object timeValue(Instant time) {
        return time;
    }

    @Override
    public Path newFolder() throws IOException {
        return Files.createTempDirectory(folder, "");
    }

    @Override
    public RowReader readValidRows() {
        throw new UnsupportedOperationException();
    }

    @Override
    public RowReader readAllRows() {
        throw new UnsupportedOperationException();
    }

    @Override
    public long remove(RowPredicate predicate) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long retain(RowPredicate predicate) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long removeTombstones() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void compressWith(Codec codec) {
        throw new UnsupportedOperationException();
    }

    private final class Writer implements RowWriter {
        private final OutputLimits limits;
        private final boolean offline;
        private final List<List<Object>> open = new ArrayList<>();
        private final List<Output> outputs = new ArrayList<>();

        Writer(OutputLimits limits, boolean offline) {
            this.limits = limits;
            this.offline = offline;
        }

        @Override
        public void write(Row row) {
            writeCombined(
                    table.columns().stream()
                            .map(column -> row.get(column.name()))
                            .toList(),
                    1);
        }

        @Override
        public void writeCombined(List<Object> values, long inputRows) {
            open.add(values);
            accountedFor += inputRows;
        }

        @Override
        public void cut() throws IOException {
            LocalTable.write(open, table, limits, folder)
                    .forEach(file -> outputs.add(new Written(file, offline, Map.of())));
            open.clear();
        }

        @Override
        public List<Output> finish() throws IOException {
            cut();
            return outputs;
        }

        @Override
        public void close() {
            open.clear();
        }
    }
}
