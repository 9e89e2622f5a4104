package io.winnow.ingest.avro;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.RowSource;
import io.winnow.ingest.read.SettledRows;
import io.winnow.ingest.read.ValueReader;
import io.winnow.ingest.typed.ColumnCast;
import io.winnow.ingest.typed.RowBudget;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.commons.io.input.UncheckedFilterInputStream;
import org.jspecify.annotations.Nullable;

/** Reads an Avro container file as it arrives, matching the fields of its records by name. */
public final class AvroRowSource implements RowSource {
    private final ColumnMatcher matcher;
    private final InputStream body;
    private final RowBudget budget = new RowBudget();
    private final List<Target> targets = new ArrayList<>();
    private final ValueReader texts;
    private final SettledRows rows;
    private @Nullable AvroContainer container;
    private @Nullable AvroRecords records;

    private record Target(int position, int fieldIndex, ColumnCast cast) {}

    public AvroRowSource(InputStream body, ColumnMatcher matcher, ReadOptions options) {
        texts = new ValueReader(options);
        rows = new SettledRows(texts, this::readRow, budget::position);
        this.matcher = matcher;
        // Every checked failure is then the file's, and not that of the connection or disk.
        this.body = new BufferedInputStream(
                UncheckedFilterInputStream.builder().setInputStream(body).get());
    }

    @Override
    public @Nullable Object @Nullable [] next() throws IOException {
        return rows.next();
    }

    private @Nullable Object @Nullable [] readRow() throws IOException {
        @Nullable Object[] values = nextRecord();
        if (values == null) {
            return null;
        }
        @Nullable Object[] row = new Object[matcher.fields().size()];
        try {
            for (Target target : targets) {
                row[target.fieldIndex()] = target.cast().apply(values[target.position()]);
            }
        } catch (BadValueException e) {
            throw e.at(budget.position());
        }
        return row;
    }

    private @Nullable Object @Nullable [] nextRecord() throws IOException {
        budget.startRow();
        try {
            if (container == null || records == null) {
                if (AvroContainer.atEnd(body)) {
                    return null;
                }
                container = new AvroContainer(body);
                records = new AvroRecords(container.schema(), budget);
                match(container.schema());
            }
            InputStream block = container.nextRow();
            return block == null ? null : records.read(block);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (WinnowException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The codecs fail in every way that bad bytes can make them.
            throw new WinnowException(
                    ErrorCode.INVALID_FILE,
                    "The Avro file is cut off or damaged "
                            + (container == null ? "in its header" : "at or before this row: " + budget.position())
                            + ". Write or copy the file again.",
                    e);
        }
    }

    private void match(Schema record) {
        List<String> names = record.getFields().stream().map(Schema.Field::name).toList();
        int[] fieldIndexes = matcher.matchAll(
                names, "The Avro schema", () -> "Avro columns are matched by the names of the top-level fields.");
        for (int at = 0; at < fieldIndexes.length; at++) {
            int index = fieldIndexes[at];
            if (index != ColumnMatcher.NONE) {
                targets.add(
                        new Target(at, index, new ColumnCast(matcher.fields().get(index), texts)));
            }
        }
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
        if (container != null) {
            container.close();
        }
    }
}
