package io.winnow.ingest;

import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.RowSource;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Takes rows one by one and makes segments of them. Closing it before {@link #finish()} deletes all that it wrote. */
public final class Staging implements Closeable {
    private final RowTransformer transformer;
    private final ColumnMatcher matcher;
    private final RowRules rules;
    private final PartitionedWriter writer;
    private long rows;
    private long filteredRows;

    public Staging(Schema schema, TableConfig config, ReadOptions options, Path directory) throws IOException {
        this(schema, config, options, directory, StagingLimits.DEFAULT);
    }

    Staging(Schema schema, TableConfig config, ReadOptions options, Path directory, StagingLimits limits)
            throws IOException {
        Files.createDirectories(directory);
        transformer = new RowTransformer(schema, config, options);
        matcher = new ColumnMatcher(transformer.layout());
        rules = new RowRules(schema, config);
        writer = new PartitionedWriter(schema, config, directory, limits);
    }

    /** Its fields are the layout of the rows that {@link #add} takes: the schema's, then any that transforms read. */
    public ColumnMatcher matcher() {
        return matcher;
    }

    /** Expressions then read text as the columns of that body are read. */
    void startBody(RowSource source) {
        transformer.spellAs(source.values());
    }

    /** Messages have different writers, so what one shows of its spelling says nothing of the next. */
    public void startMessage() {
        transformer.spellAs(null);
    }

    /**
     * @return false if the table's filter leaves the row out
     * @throws BadValueException if the table cannot take the row; later rows may still be added
     */
    public boolean add(@Nullable Object[] read) throws IOException {
        @Nullable Object[] row = transformer.apply(read);
        if (row == null) {
            filteredRows++;
            return false;
        }
        rules.apply(row);
        writer.write(row);
        rows++;
        return true;
    }

    public StagedBatch finish() throws IOException {
        return new StagedBatch(writer.finish(), rows, filteredRows, matcher.ignored());
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
