package io.winnow.segment;

import io.winnow.segment.column.ColumnSource;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.Crew;
import io.winnow.segment.file.GroupBuilder;
import io.winnow.segment.file.StoredGroup;
import io.winnow.spi.data.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** One run of the merge. It has one input open at a time, and builds one output row group. */
final class Merge {
    /** Rows that each column moves between two looks at the size of the output: a few pages, so threads seldom wait. */
    private static final int BATCH_ROWS = 1 << 16;
    /** Plain values may turn wide at any row, and only the size of their row group bounds a batch of them. */
    private static final int LARGE_GROUP_BATCH_ROWS = 1 << 13;
    /** Batches start small, because values from a dictionary can take far more room in the output than they did. */
    private static final int FIRST_BATCH_ROWS = 16;
    /** A wide dictionary entry shortens batches no further, or else one such value would slow its whole row group. */
    private static final int CAUTIOUS_BATCH_ROWS = 1024;

    private final List<Leaf> leaves;
    private final OutputPacker packer;
    private final Progress progress;
    private final MergeHost host;
    private final long validRows;
    private final int[] batch;
    private long copiedRows;
    private long filteredRows;
    private long copiedPages;
    private long fallbackPages;

    /**
     * @param copiedRows rows whose row group was copied without decoding
     * @param copiedPages pages of other row groups that were not compressed again
     * @param fallbackPages input pages whose values parquet-java decoded
     */
    record Result(List<SegmentFile> outputs, long copiedRows, long copiedPages, long fallbackPages) {}

    private Merge(List<Leaf> leaves, OutputPacker packer, Progress progress, MergeHost host, long validRows) {
        this.leaves = leaves;
        this.packer = packer;
        this.progress = progress;
        this.host = host;
        this.validRows = validRows;
        this.batch = new int[(int) Math.min(BATCH_ROWS, validRows)];
    }

    static Result run(
            List<MergeInput> inputs,
            List<Column> columns,
            OutputShape shape,
            Path directory,
            Progress progress,
            MergeHost host)
            throws IOException {
        List<Leaf> leaves = Leaf.of(columns);
        SegmentSource.checkInitialValues(leaves);
        OutputPacker packer = new OutputPacker(directory, leaves, Map.of(), shape, new Crew(host.threads()));
        return run(inputs, SegmentSource::open, leaves, packer, progress, host);
    }

    /** Closes the packer. */
    static Result run(
            List<MergeInput> inputs,
            SegmentSource.Opener opener,
            List<Leaf> leaves,
            OutputPacker packer,
            Progress progress,
            MergeHost host)
            throws IOException {
        long validRows = inputs.stream()
                .mapToLong(input -> input.validDocIds().getLongCardinality())
                .sum();
        try (packer) {
            Merge merge = new Merge(leaves, packer, progress, host, validRows);
            for (MergeInput input : inputs) {
                merge.add(input, opener);
            }
            List<SegmentFile> outputs = packer.finish();
            long written = outputs.stream().mapToLong(SegmentFile::rows).sum();
            if (written != validRows) {
                throw new IllegalStateException("The merge wrote " + written + " of " + validRows + " valid rows");
            }
            progress.reached(1);
            packer.keep();
            return new Result(outputs, merge.copiedRows, merge.copiedPages, merge.fallbackPages);
        }
    }

    private void add(MergeInput input, SegmentSource.Opener opener) throws IOException {
        RoaringBitmap valid = input.validDocIds();
        try (SegmentSource source = opener.open(input.file())) {
            source.checkDocIds(valid);
            PeekableIntIterator docIds = valid.getIntIterator();
            for (StoredGroup group : source.input().groups()) {
                int count = (int) valid.rangeCardinality(group.firstDocId(), group.endDocId());
                if (count == group.rows() && tryCopy(source, group)) {
                    copiedRows += count;
                    report();
                } else if (count > 0) {
                    docIds.advanceIfNeeded(group.firstDocId());
                    filter(source, group, valid, docIds, count);
                }
            }
        }
    }

    private boolean tryCopy(SegmentSource source, StoredGroup group) throws IOException {
        return source.decode(() -> group.isCopyable(leaves, packer.codec()))
                && packer.isWorthCopying(group.rows(), source.decode(() -> group.compressedBytes(leaves)))
                && packer.tryWrite(source.decode(() -> group.copy(leaves, packer.codec(), packer.crew())));
    }

    private void filter(SegmentSource source, StoredGroup group, RoaringBitmap valid, IntIterator docIds, int count)
            throws IOException {
        List<ColumnSource> columns = source.decode(() -> group.openToCopy(leaves, packer.codec(), valid));
        long[] columnBytes = source.decode(() -> group.columnBytes(leaves));
        long storedBytesPerRow = group.uncompressedBytes() / group.rows();
        long bytesPerRow = storedBytesPerRow;
        int mostRows = packer.dwarfsGroup(group.uncompressedBytes()) ? LARGE_GROUP_BATCH_ROWS : BATCH_ROWS;
        int batchRows = FIRST_BATCH_ROWS;
        int firstDocId = group.firstDocId();
        int overtime = 0;
        for (int left = count; left > 0; ) {
            int size = overtime > 0 ? overtime : Math.min(Math.min(left, batchRows), rowsWanted(columns, bytesPerRow));
            for (int i = 0; i < size; i++) {
                batch[i] = docIds.next() - firstDocId;
            }
            GroupBuilder target = packer.group();
            long before = target.bufferedBytes();
            source.check(() -> target.add(columns, columnBytes, batch, size));
            bytesPerRow = Math.max(storedBytesPerRow, (target.bufferedBytes() - before) / size);
            batchRows = Math.min(mostRows, batchRows * 4);
            overtime = overtime == 0 && packer.isDue() ? overtime(columns, columnBytes, bytesPerRow) : 0;
            if (overtime == 0 && packer.isDue()) {
                source.check(() -> target.release(columns, columnBytes));
                packer.settle();
            }
            left -= size;
            filteredRows += size;
            report();
        }
        finish(source, columns);
    }

    /** The rows so far may have been narrow, and each of the next may still refer to the widest entries. */
    private int rowsWanted(List<ColumnSource> columns, long bytesPerRow) {
        long widestRow = columns.stream().mapToLong(ColumnSource::widestEntry).sum();
        return Math.min(packer.rowsWanted(bytesPerRow), Math.max(CAUTIOUS_BATCH_ROWS, packer.roomFor(widestRow)));
    }

    /** The rows by which a full group goes on, if it may, so as not to cut the largest column's page in two. */
    private int overtime(List<ColumnSource> columns, long[] columnBytes, long bytesPerRow) {
        int rows = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).rowsAwaited() > 0)
                .boxed()
                .max(Comparator.comparingLong(i -> columnBytes[i]))
                .map(i -> columns.get(i).rowsAwaited())
                .orElse(0);
        return rows <= packer.roomFor(bytesPerRow) ? rows : 0;
    }

    private void finish(SegmentSource source, List<ColumnSource> columns) throws IOException {
        long slowPages = 0;
        for (ColumnSource column : columns) {
            source.check(column::finish);
            copiedPages += column.copiedPages();
            slowPages += column.fallbackPages();
        }
        fallbackPages += slowPages;
        host.slowPages().accept(slowPages);
    }

    private void report() throws IOException {
        progress.reached((double) (copiedRows + filteredRows) / validRows);
    }
}
