package io.winnow.ingest.parquet;

import static java.util.Objects.requireNonNull;

import io.winnow.ingest.read.Limits;
import io.winnow.ingest.typed.RowBudget;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Assembles the chosen columns of a file into rows, holding one page and one dictionary of each at a time. */
final class ParquetRecords implements Closeable {
    private final Iterator<BlockMetaData> rowGroups;
    private final MessageColumnIO columns;
    private final RowBudget budget;
    private final Materializer materializer;
    private final FileChannel file;
    private @Nullable RecordReader<List<?>> rowGroup;
    private long rowsLeft;

    ParquetRecords(Path path, ParquetMetadata footer, MessageType chosen, RowBudget budget) throws IOException {
        this.budget = budget;
        rowGroups = footer.getBlocks().iterator();
        columns = new ColumnIOFactory(footer.getFileMetaData().getCreatedBy()).getColumnIO(chosen);
        materializer = new Materializer(chosen, budget);
        file = FileChannel.open(path);
    }

    /** The next row's top-level values, or null at the end. */
    @Nullable
    List<?> next() {
        budget.startRow();
        try {
            while (rowGroup == null || rowsLeft <= 0) {
                if (!rowGroups.hasNext()) {
                    return null;
                }
                RowGroupPages pages = new RowGroupPages(rowGroups.next());
                rowsLeft = pages.getRowCount();
                rowGroup = pages.isEmpty() ? null : columns.getRecordReader(pages, materializer);
            }
            rowsLeft--;
            return requireNonNull(rowGroup.read());
        } catch (WinnowException e) {
            throw e;
        } catch (OutOfMemoryError e) {
            // The decoders size arrays by counts inside a page. One that fails has taken no memory.
            throw new WinnowException(
                    ErrorCode.TOO_LARGE,
                    budget.position() + ": a Parquet page needs more memory than is free. The file"
                            + " may be damaged; write it again, with smaller pages if they are large.",
                    e);
        } catch (RuntimeException e) {
            // The decoders fail in every way that bad bytes can make them.
            throw new WinnowException(
                    ErrorCode.INVALID_FILE,
                    budget.position()
                            + ": the Parquet file is damaged in the pages that hold this row or the next. Write the file again.",
                    e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class RowGroupPages implements PageReadStore {
        private final Map<ColumnPath, ColumnChunkMetaData> chunks = new HashMap<>();
        private final long rows;
        private long heldBytes;

        RowGroupPages(BlockMetaData block) {
            block.getColumns().forEach(chunk -> chunks.put(chunk.getPath(), chunk));
            rows = block.getRowCount();
        }

        @Override
        public PageReader getPageReader(ColumnDescriptor column) {
            ColumnChunkMetaData chunk = requireNonNull(chunks.get(ColumnPath.get(column.getPath())));
            return new ChunkPages(file, column, chunk, rows, this::hold);
        }

        @Override
        public long getRowCount() {
            return rows;
        }

        boolean isEmpty() {
            return rows == 0 && chunks.values().stream().allMatch(chunk -> chunk.getValueCount() == 0);
        }

        private void hold(long bytes) {
            heldBytes += bytes;
            if (heldBytes > Limits.PARQUET_PAGE_BYTES) {
                throw Limits.exceeded(
                        budget.position() + ": the size of the Parquet pages that hold it",
                        Limits.PARQUET_PAGE_BYTES,
                        "bytes. Write the file with smaller pages or row groups");
            }
        }
    }

    private static final class Materializer extends RecordMaterializer<List<?>> {
        private final NestedConverter root;
        private List<?> row = List.of();

        Materializer(MessageType schema, RowBudget budget) {
            root = NestedConverter.ofRows(schema, values -> row = (List<?>) requireNonNull(values), budget);
        }

        @Override
        public List<?> getCurrentRecord() {
            return row;
        }

        @Override
        public GroupConverter getRootConverter() {
            return root;
        }
    }
}
