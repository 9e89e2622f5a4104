package io.winnow.query;

import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.Sql;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of a view's rows in a file, from which any row can be read alone. The file starts with the offset of every
 * stored row and that of its own end. A row that is not chosen has no bytes.
 */
final class Shelf implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int ROWS_PER_CHECK = 256;

    private final List<Column> columns;
    private final List<SegmentView.Part> parts;
    private final long[] rowsBefore;
    private final Path path;
    private final RandomAccessFile file;

    private Shelf(List<Column> columns, List<SegmentView.Part> parts, Path path) throws IOException {
        this.columns = columns;
        this.parts = parts;
        this.rowsBefore = new long[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            rowsBefore[part + 1] = rowsBefore[part] + parts.get(part).rows();
        }
        this.path = path;
        this.file = new RandomAccessFile(path.toFile(), "rw");
    }

    static Shelf of(List<Column> columns, SegmentView view, Path folder, Engine.Watch watch) throws IOException {
        Shelf shelf = new Shelf(columns, view.files(), Files.createTempFile(folder, "shelf-", ""));
        try {
            shelf.fill(watch);
            return shelf;
        } catch (IOException | RuntimeException e) {
            shelf.close();
            throw e;
        }
    }

    private void fill(Engine.Watch watch) throws IOException {
        long end = (rowsBefore[parts.size()] + 1) * Long.BYTES;
        file.setLength(end);
        ByteArrayOutputStream row = new ByteArrayOutputStream();
        DataOutputStream toRow = new DataOutputStream(row);
        try (DataOutputStream offsets = new DataOutputStream(writing(StandardOpenOption.WRITE));
                OutputStream values = writing(StandardOpenOption.APPEND)) {
            for (SegmentView.Part part : parts) {
                try (SegmentReader reader = SegmentReader.open(part.file())) {
                    RowCursor cursor = reader.read(columns, part.chosen());
                    for (int docId = 0; docId < part.rows(); docId++) {
                        if (docId % ROWS_PER_CHECK == 0) {
                            watch.check();
                        }
                        offsets.writeLong(end);
                        if (part.chosen().contains(docId) && cursor.next()) {
                            row.reset();
                            for (int column = 0; column < columns.size(); column++) {
                                ShelvedValues.write(columns.get(column), cursor.get(column), toRow);
                            }
                            row.writeTo(values);
                            end += row.size();
                        }
                    }
                }
            }
            offsets.writeLong(end);
        }
    }

    private OutputStream writing(StandardOpenOption where) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(path, where), BUFFER_BYTES);
    }

    /** Puts the values of the row that has this {@link Sql#SOURCE} at the end of the array. */
    void read(long source, @Nullable Object[] into) throws IOException {
        int part = SegmentView.fileOf(source);
        int docId = SegmentView.docIdOf(source);
        if (part < 0 || part >= parts.size() || !parts.get(part).chosen().contains(docId)) {
            throw new IllegalArgumentException(source + " is the " + Sql.SOURCE + " of no row of " + Sql.INPUT);
        }
        ByteBuffer bounds = bytesAt((rowsBefore[part] + docId) * Long.BYTES, 2 * Long.BYTES);
        long start = bounds.getLong();
        ByteBuffer row = bytesAt(start, Math.toIntExact(bounds.getLong() - start));
        int position = into.length - columns.size();
        for (Column column : columns) {
            into[position++] = ShelvedValues.read(column, row);
        }
    }

    private ByteBuffer bytesAt(long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(offset);
        file.readFully(bytes);
        return ByteBuffer.wrap(bytes);
    }

    @Override
    public void close() throws IOException {
        file.close();
        Files.deleteIfExists(path);
    }
}
