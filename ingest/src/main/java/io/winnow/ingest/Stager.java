package io.winnow.ingest;

import io.winnow.ingest.avro.AvroRowSource;
import io.winnow.ingest.parquet.ParquetRowSource;
import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.Gzip;
import io.winnow.ingest.read.RowSource;
import io.winnow.ingest.text.CsvRowSource;
import io.winnow.ingest.text.JsonRowSource;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Turns a request body into segments that are ready to commit. */
public final class Stager {
    private Stager() {}

    /**
     * Reads the body to its end, without closing it. Memory use does not grow with the body. After a failure, no file
     * of this call is left in the scratch directory, which several calls may share.
     *
     * @throws WinnowException if the content type, the body or one of its rows is refused
     * @throws IOException if the body or the scratch directory fails
     */
    public static StagedBatch stage(
            InputStream body, @Nullable String contentType, Schema schema, TableConfig config, Path scratchDirectory)
            throws IOException {
        return stage(new RowInput(body, contentType), schema, config, scratchDirectory);
    }

    public static StagedBatch stage(RowInput input, Schema schema, TableConfig config, Path scratchDirectory)
            throws IOException {
        return stage(input, schema, config, scratchDirectory, StagingLimits.DEFAULT);
    }

    public static StagedBatch stage(
            RowInput input, Schema schema, TableConfig config, Path scratchDirectory, StagingLimits limits)
            throws IOException {
        ContentType type = ContentType.parse(input.contentType());
        try (Staging staging = new Staging(schema, config, input.options(), scratchDirectory, limits)) {
            long rows = 0;
            PathColumns pathColumns = new PathColumns(input.pathColumns(), staging.matcher(), input.options());
            try (InputStream body =
                            Gzip.inflate(CloseShieldInputStream.wrap(input.content()), input.maxInflatedBytes());
                    RowSource source = open(body, type, input.options(), staging.matcher(), scratchDirectory)) {
                staging.startBody(source);
                for (@Nullable Object[] row = source.next(); row != null; row = source.next()) {
                    pathColumns.fill(row);
                    try {
                        staging.add(row);
                    } catch (BadValueException e) {
                        // A body for another table shows first as a missing key, which is not its real fault.
                        source.requireMatchedColumn();
                        throw e.at(source.position());
                    }
                    rows++;
                }
                if (rows > 0) {
                    source.requireMatchedColumn();
                }
            }
            return staging.finish();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    static RowSource open(
            InputStream body, ContentType type, ReadOptions options, ColumnMatcher matcher, Path scratchDirectory)
            throws IOException {
        return switch (type.format()) {
            case JSONL, JSON -> new JsonRowSource(body, type.charset(), matcher, options);
            case CSV -> new CsvRowSource(body, type.charset(), matcher, options);
            case PARQUET -> ParquetRowSource.open(body, matcher, options, scratchDirectory);
            case AVRO -> new AvroRowSource(body, matcher, options);
        };
    }
}
