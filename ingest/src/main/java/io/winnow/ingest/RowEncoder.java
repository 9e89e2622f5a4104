package io.winnow.ingest;

import io.winnow.spi.data.Column;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as an export that, posted back, gives the same rows. It never closes the stream. Closing without {@link
 * #finish()} writes no ending, so that a JSON or Parquet export that was cut off does not look whole.
 */
public interface RowEncoder extends Closeable {
    @FunctionalInterface
    interface Factory {
        RowEncoder open(List<Column> columns, OutputStream out) throws IOException;
    }

    /** @param forSpreadsheets whether text that could start a formula gets an apostrophe before it */
    static Factory of(RowFormat format, boolean forSpreadsheets) {
        if (!forSpreadsheets) {
            return (columns, out) -> open(format, columns, out);
        }
        if (format != RowFormat.CSV) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST, "Only CSV is made safe for spreadsheets. Ask for csv.");
        }
        return (columns, out) -> new CsvEncoder(columns, out, SpreadsheetSafe::text);
    }

    static RowEncoder open(RowFormat format, List<Column> columns, OutputStream out) throws IOException {
        return switch (format) {
            case JSONL -> JsonEncoder.lines(columns, out);
            case JSON -> JsonEncoder.array(columns, out);
            case CSV -> new CsvEncoder(columns, out, UnaryOperator.identity());
            case PARQUET -> new ParquetEncoder(columns, out);
            case AVRO ->
                throw new WinnowException(
                        ErrorCode.INVALID_REQUEST, "Avro is read but not exported. Use jsonl, json, csv or parquet.");
        };
    }

    /** @param row one value for each column; the caller may reuse the array */
    void write(@Nullable Object[] row) throws IOException;

    /** Writes the ending and flushes the stream. */
    void finish() throws IOException;
}
