package io.winnow.minion;

import io.winnow.table.validity.RowSources;
import io.winnow.table.validity.SpooledSources;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The sources of rows that are written in any order. At eight bytes a row, they are kept in a file and not in the heap. */
final class SourceSpool implements RowSources.Visitor, Closeable {
    private static final int ROW_BYTES = RowSources.Listed.BYTES_PER_ROW;

    private final Path path;
    private final RandomAccessFile file;
    private final ByteBuffer waiting = ByteBuffer.allocate(4_096 * ROW_BYTES);

    SourceSpool(Path folder) throws IOException {
        path = Files.createTempFile(folder, "sources-", "");
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    /** Adds the next row's source. */
    @Override
    public void visit(int input, int docId) {
        if (!waiting.hasRemaining()) {
            flush();
        }
        waiting.putInt(input).putInt(docId);
    }

    /** The sources of some of the rows added so far. They outlast this spool. */
    SpooledSources stretch(long firstRow, long rows) {
        flush();
        return new SpooledSources(path, firstRow, rows);
    }

    /** Visits the source of the row that was added at this position. */
    void lookUp(int row, RowSources.Visitor visitor) throws IOException {
        flush();
        ByteBuffer pair = ByteBuffer.allocate(ROW_BYTES);
        file.seek((long) row * ROW_BYTES);
        file.readFully(pair.array());
        visitor.visit(pair.getInt(), pair.getInt());
    }

    private void flush() {
        if (waiting.position() > 0) {
            try {
                file.seek(file.length());
                file.write(waiting.array(), 0, waiting.position());
                waiting.clear();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (file) {
            flush();
        }
    }
}
