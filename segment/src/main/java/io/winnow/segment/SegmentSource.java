package io.winnow.segment;

import io.winnow.segment.column.DecodedPage;
import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.ColumnLookup;
import io.winnow.segment.file.ParquetInput;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** An open segment, and the one place where a failure to decode it becomes a {@link DamagedSegmentException}. */
record SegmentSource(Path path, ParquetInput input) implements Closeable {
    interface Read<T> {
        T run() throws IOException;
    }

    interface Opener {
        SegmentSource open(Path path) throws IOException;
    }

    interface Step {
        void run() throws IOException;
    }

    static SegmentSource open(Path path) throws IOException {
        return new SegmentSource(path, decode(path, () -> ParquetInput.open(path)));
    }

    static SegmentSource open(Path path, ColumnLookup.Factory lookup) throws IOException {
        return new SegmentSource(path, decode(path, () -> ParquetInput.open(path, lookup)));
    }

    /** The step must not call foreign code, whose unchecked exceptions would be blamed on the file. */
    <T> T decode(Read<T> step) throws IOException {
        return decode(path, step);
    }

    /** As {@link #decode}, for a step without a result. */
    void check(Step step) throws IOException {
        decode(() -> {
            step.run();
            return step;
        });
    }

    private static <T> T decode(Path path, Read<T> step) throws IOException {
        try {
            return step.run();
        } catch (FormatException | RuntimeException e) {
            throw damaged(path, e);
        }
    }

    private static DamagedSegmentException damaged(Path path, Exception failure) {
        String problem = failure instanceof FormatException
                ? String.valueOf(failure.getMessage())
                : "it cannot be decoded (" + failure + ")";
        return new DamagedSegmentException(path, problem, failure);
    }

    /** @throws IllegalArgumentException if a doc id is past the last row */
    void checkDocIds(RoaringBitmap docIds) {
        if (!docIds.isEmpty() && Integer.toUnsignedLong(docIds.last()) >= input.rows()) {
            throw new IllegalArgumentException("Doc id " + Integer.toUnsignedString(docIds.last())
                    + " is past the end of " + path + ", which has " + input.rows() + " rows");
        }
    }

    /** Refuses a bad initial value up front, so that it is not taken for damage later. */
    static void checkInitialValues(List<Leaf> leaves) {
        leaves.forEach(leaf -> new DecodedPage(leaf).set(leaf.column().initialValue()));
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
