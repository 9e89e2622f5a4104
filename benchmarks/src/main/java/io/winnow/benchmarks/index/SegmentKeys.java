package io.winnow.benchmarks.index;

import io.winnow.segment.ColumnBatches;
import io.winnow.segment.column.JavaValues;
import io.winnow.segment.column.ScalarRun;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.table.validity.SegmentValidity;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.roaringbitmap.IntIterator;

/**
 * One segment's valid rows in memory, with each key in the form that suits each contestant.
 *
 * @param objects the keys as Strings or UUIDs
 * @param bytes the keys as they are stored, end to end
 */
record SegmentKeys(int[] docIds, Object[] objects, byte[] bytes, long[] times) {
    private static final int TEXT_BYTES = 36;
    private static final int UUID_BYTES = 16;

    interface Visitor {
        void visit(int docId, ScalarRun keys, int row, long time);
    }

    static SegmentKeys of(KeyedPartition partition, SegmentValidity segment) throws IOException {
        int count = segment.valid().getCardinality();
        int width = partition.keyType == DataType.UUID ? UUID_BYTES : TEXT_BYTES;
        Column column = partition.columns().get(0);
        ByteBuffer bytes = ByteBuffer.allocate(count * width);
        SegmentKeys all = new SegmentKeys(segment.valid().toArray(), new Object[count], bytes.array(), new long[count]);
        scan(partition, segment, (docId, keys, row, time) -> {
            int index = bytes.position() / width;
            all.objects[index] = object(column, keys, row);
            all.times[index] = time;
            bytes.put(keys.data(), keys.start(row), width);
        });
        return all;
    }

    /** Visits the valid rows with the page reader that the server uses. */
    static void scan(KeyedPartition partition, SegmentValidity segment, Visitor visitor) throws IOException {
        try (ColumnBatches file = ColumnBatches.open(partition.checked(segment.segment()), partition.columns())) {
            ScalarRun keys = file.column(0);
            ScalarRun times = file.column(1);
            int from = 0;
            int to = 0;
            for (IntIterator valid = segment.valid().getIntIterator(); valid.hasNext(); ) {
                int docId = valid.next();
                if (docId >= to) {
                    from = docId;
                    to = from + file.read(from, file.rowsInFile());
                }
                visitor.visit(docId, keys, docId - from, times.integer(docId - from));
            }
        }
    }

    static Object object(Column column, ScalarRun keys, int row) {
        return JavaValues.read(column, keys.data(), keys.start(row), keys.end(row));
    }
}
