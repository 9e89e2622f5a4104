package io.winnow.compact;

import io.winnow.segment.ColumnBatches;
import io.winnow.segment.KeyHasher;
import io.winnow.segment.column.ScalarRun;
import io.winnow.segment.column.SortableBytes;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows that one thread has read and not yet offered to a {@link WinnerTable}. Each is its key's hash, a value and a rank.
 * Of two rows of one key, that with the higher value wins, and then that with the higher rank.
 */
final class Candidates {
    static final int CAPACITY = 1 << 14;

    private static final int MAX_TEXT_BYTES = 1 << 20;
    private static final int ROW_BITS = 31;
    /** Above the file and row in a rank, so that a null loses even to the lowest number. */
    private static final long NOT_NULL = 1L << 2 * ROW_BITS;

    final long[] lows;
    final long[] highs;
    /** A comparison value that is a number, or else the {@link Texts#span} of its bytes in {@link #texts}. */
    final long[] values;

    final long[] ranks;
    final SortableBytes texts = new SortableBytes();
    /** Whether the comparison values are bytes. */
    boolean hasTexts;

    int size;

    private final KeyHasher hasher;
    private final Share share;
    private final Plan.Deduplication columns;
    private final SortableBytes key = new SortableBytes();

    /** @param rows the most to hold at once, if that is below {@link #CAPACITY} */
    Candidates(KeyHasher.Secret secret, Share share, Plan.Deduplication columns, long rows) {
        this.hasher = new KeyHasher(secret);
        this.share = share;
        this.columns = columns;
        int capacity = (int) Math.max(1, Math.min(CAPACITY, rows));
        this.lows = new long[capacity];
        this.highs = new long[capacity];
        this.values = new long[capacity];
        this.ranks = new long[capacity];
    }

    static int fileOf(long rank) {
        return (int) (rank >>> ROW_BITS) & Integer.MAX_VALUE;
    }

    static int rowOf(long rank) {
        return (int) rank & Integer.MAX_VALUE;
    }

    boolean isFull() {
        return size == lows.length || texts.size() >= MAX_TEXT_BYTES;
    }

    void clear() {
        size = 0;
        texts.clear();
    }

    /**
     * Goes through the rows of a batch until this is full, and adds those that are in the share.
     *
     * @param batch of {@link Plan.Deduplication#names}
     * @return the rows gone through
     */
    int add(ColumnBatches batch, int rows, int file, int firstRow) {
        ScalarRun[] keys =
                IntStream.range(0, columns.key().size()).mapToObj(batch::column).toArray(ScalarRun[]::new);
        ScalarRun comparison = columns.comparison().isPresent() ? batch.column(keys.length) : null;
        hasTexts = comparison != null && !SortableBytes.isNumber(comparison.leaf());
        boolean verbatim = keys.length == 1 && SortableBytes.isVerbatim(keys[0].leaf());
        long firstRank = (long) file << ROW_BITS | firstRow;
        int row = 0;
        for (; row < rows && !isFull(); row++) {
            if (verbatim) {
                hashInPlace(keys[0], row);
            } else {
                hashEncoded(keys, row);
            }
            if (share.holds(highs[size])) {
                ranks[size] = firstRank + row;
                compareBy(comparison, row);
                size++;
            }
        }
        return row;
    }

    /** No bytes are left to stand for null, so it has a hash of its own, as unlikely to be another's as any. */
    private void hashInPlace(ScalarRun column, int row) {
        if (column.isNull(row)) {
            lows[size] = 0;
            highs[size] = 0;
        } else {
            hash(column.data(), column.start(row), column.end(row));
        }
    }

    private void hashEncoded(ScalarRun[] keys, int row) {
        key.clear();
        for (ScalarRun column : keys) {
            key.addDelimited(column, row);
        }
        hash(key.data(), 0, key.size());
    }

    private void hash(byte[] data, int from, int to) {
        hasher.hash(data, from, to);
        lows[size] = hasher.low();
        highs[size] = hasher.high();
    }

    private void compareBy(@Nullable ScalarRun column, int row) {
        if (column != null && hasTexts) {
            int start = texts.size();
            texts.addLast(column, row);
            values[size] = Texts.span(start, texts.size());
        } else if (column == null || column.isNull(row)) {
            values[size] = Long.MIN_VALUE;
        } else {
            values[size] = SortableBytes.number(column, row);
            ranks[size] |= NOT_NULL;
        }
    }
}
