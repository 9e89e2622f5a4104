package io.winnow.ingest;

import io.winnow.segment.ParquetStreamWriter;
import io.winnow.spi.data.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file with the types of a segment. */
final class ParquetEncoder implements RowEncoder {
    private final ParquetStreamWriter writer;

    ParquetEncoder(List<Column> columns, OutputStream out) throws IOException {
        writer = ParquetStreamWriter.to(out, columns);
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        writer.write(row);
    }

    @Override
    public void finish() throws IOException {
        writer.finish();
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
