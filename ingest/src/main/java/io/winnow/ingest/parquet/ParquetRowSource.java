package io.winnow.ingest.parquet;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.RowSource;
import io.winnow.ingest.read.SettledRows;
import io.winnow.ingest.read.ValueReader;
import io.winnow.ingest.typed.ColumnCast;
import io.winnow.ingest.typed.RowBudget;
import io.winnow.table.config.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads the Parquet file of any writer, matching its top-level columns by name. */
public final class ParquetRowSource implements RowSource {
    private final ColumnMatcher matcher;
    private final Path spool;
    private final RowBudget budget = new RowBudget();
    private final List<Target> targets = new ArrayList<>();
    private final ValueReader texts;
    private final SettledRows rows;
    private @Nullable ParquetRecords records;

    private record Target(int fieldIndex, ColumnCast cast) {}

    private ParquetRowSource(ColumnMatcher matcher, ReadOptions options, Path spool) {
        texts = new ValueReader(options);
        rows = new SettledRows(texts, this::readRow, budget::position);
        this.matcher = matcher;
        this.spool = spool;
    }

    /** Copies the body to a file in the directory, since Parquet is read from its end. Closing deletes the copy. */
    public static ParquetRowSource open(InputStream body, ColumnMatcher matcher, ReadOptions options, Path directory)
            throws IOException {
        ParquetRowSource source =
                new ParquetRowSource(matcher, options, directory.resolve(UUID.randomUUID() + ".upload"));
        boolean opened = false;
        try {
            if (Files.copy(body, source.spool) > 0) {
                source.start();
            }
            opened = true;
            return source;
        } finally {
            if (!opened) {
                source.close();
            }
        }
    }

    private void start() throws IOException {
        ParquetMetadata footer = Footers.read(spool);
        records = new ParquetRecords(
                spool, footer, select(footer.getFileMetaData().getSchema()), budget);
    }

    private MessageType select(MessageType schema) {
        List<String> names = schema.getFields().stream().map(Type::getName).toList();
        int[] fieldIndexes = matcher.matchAll(
                names, "The Parquet schema", () -> "Parquet columns are matched by their top-level names.");
        List<Type> selected = new ArrayList<>();
        for (int at = 0; at < fieldIndexes.length; at++) {
            int index = fieldIndexes[at];
            if (index != ColumnMatcher.NONE) {
                selected.add(schema.getType(at));
                targets.add(new Target(index, new ColumnCast(matcher.fields().get(index), texts)));
            }
        }
        return new MessageType(schema.getName(), selected);
    }

    @Override
    public @Nullable Object @Nullable [] next() throws IOException {
        return rows.next();
    }

    private @Nullable Object @Nullable [] readRow() {
        List<?> values = records == null ? null : records.next();
        if (values == null) {
            return null;
        }
        @Nullable Object[] row = new Object[matcher.fields().size()];
        try {
            for (int at = 0; at < targets.size(); at++) {
                Target target = targets.get(at);
                row[target.fieldIndex()] = target.cast().apply(values.get(at));
            }
        } catch (BadValueException e) {
            throw e.at(budget.position());
        }
        return row;
    }

    @Override
    public ValueReader values() {
        return texts;
    }

    @Override
    public String position() {
        return rows.position();
    }

    @Override
    public void close() throws IOException {
        try {
            if (records != null) {
                records.close();
            }
        } finally {
            Files.deleteIfExists(spool);
        }
    }
}
