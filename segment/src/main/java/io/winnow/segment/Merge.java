package io.winnow.segment;

import io.winnow.segment.column.ColumnSource;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.GroupBuilder;
import io.winnow.segment.file.GroupSize;
import io.winnow.segment.file.StoredGroup;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** One run of the merge. It has one input open at a time, and holds one output row group. */
final class Merge {
    /** Rows that each column moves in turn, between two looks at the size of the output. */
    private static final int BATCH_ROWS = 8192;
    /** Batches start small, because values from a dictionary can take far more room in the output than they did. */
    private static final int FIRST_BATCH_ROWS = 16;

    private final List<Leaf> leaves;
    private final OutputPacker packer;
    private final Progress progress;
    private final long validRows;
    private final int[] batch = new int[BATCH_ROWS];
    private long copiedRows;
    private long decodedRows;
    private long fallbackPages;

    /**
     * @param copiedRows rows whose row group was copied without decoding
     * @param fallbackPages input pages whose values parquet-java decoded
     */
    record Result(List<SegmentFile> outputs, long copiedRows, long fallbackPages) {}

    private Merge(List<Leaf> leaves, OutputPacker packer, Progress progress, long validRows) {
        this.leaves = leaves;
        this.packer = packer;
        this.progress = progress;
        this.validRows = validRows;
    }

    static Result run(
            List<MergeInput> inputs,
            List<Column> columns,
            Codec codec,
            OutputLimits limits,
            Path directory,
            Progress progress,
            GroupSize groupSize)
            throws IOException {
        List<Leaf> leaves = Leaf.of(columns);
        SegmentSource.checkInitialValues(leaves);
        return run(
                inputs,
                SegmentSource::open,
                leaves,
                new OutputPacker(directory, leaves, codec, Map.of(), limits, groupSize),
                progress);
    }

    /** Closes the packer. */
    static Result run(
            List<MergeInput> inputs,
            SegmentSource.Opener opener,
            List<Leaf> leaves,
            OutputPacker packer,
            Progress progress)
            throws IOException {
        long validRows = inputs.stream()
                .mapToLong(input -> input.validDocIds().getLongCardinality())
                .sum();
        try (packer) {
            Merge merge = new Merge(leaves, packer, progress, validRows);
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
            return new Result(outputs, merge.copiedRows, merge.fallbackPages);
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
                    filter(source, group, docIds, count);
                }
            }
        }
    }

    private boolean tryCopy(SegmentSource source, StoredGroup group) throws IOException {
        return source.decode(() -> group.isCopyable(leaves, packer.codec()))
                && packer.isWorthCopying(group.rows(), source.decode(() -> group.compressedBytes(leaves)))
                && packer.tryWrite(source.decode(() -> group.copy(leaves, packer.codec())));
    }

    private void filter(SegmentSource source, StoredGroup group, IntIterator docIds, int count) throws IOException {
        List<ColumnSource> columns = source.decode(() -> group.open(leaves));
        long storedBytesPerRow = group.uncompressedBytes() / group.rows();
        long bytesPerRow = storedBytesPerRow;
        int batchRows = FIRST_BATCH_ROWS;
        int firstDocId = group.firstDocId();
        for (int left = count; left > 0; ) {
            int size = Math.min(Math.min(left, batchRows), packer.rowsWanted(bytesPerRow));
            for (int i = 0; i < size; i++) {
                batch[i] = docIds.next() - firstDocId;
            }
            GroupBuilder target = packer.group();
            long before = target.bufferedBytes();
            source.check(() -> target.add(columns, batch, size));
            bytesPerRow = Math.max(storedBytesPerRow, (target.bufferedBytes() - before) / size);
            batchRows = Math.min(BATCH_ROWS, batchRows * 2);
            packer.settle();
            left -= size;
            decodedRows += size;
            report();
        }
        for (ColumnSource column : columns) {
            source.check(column::finish);
            fallbackPages += column.fallbackPages();
        }
    }

    private void report() throws IOException {
        progress.reached((double) (copiedRows + decodedRows) / validRows);
    }
}
