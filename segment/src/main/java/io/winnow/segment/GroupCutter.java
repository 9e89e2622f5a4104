package io.winnow.segment;

import io.winnow.segment.column.ChunkSource;
import io.winnow.segment.column.ColumnSource;
import io.winnow.segment.column.EncodedChunk;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.column.StoredChunk;
import io.winnow.segment.file.EncodedGroup;
import io.winnow.segment.file.GroupBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/** Finds how many rows of an encoded group fill the rest of a file, by encoding them again and measuring. */
final class GroupCutter {
    private static final int BATCH_ROWS = 1 << 16;

    private final GroupBuilder empty;
    private final long[] chunkBytes;
    private final List<StoredChunk> chunks = new ArrayList<>();
    private final int rows;
    private final double bytesPerRow;
    private final ToLongFunction<EncodedGroup> fileBytesWith;

    /** @param fileBytes the size of the file if it ended with this piece */
    record Piece(GroupBuilder builder, EncodedGroup encoded, long fileBytes) {}

    /** @param empty the pieces are built by others like it */
    GroupCutter(List<Leaf> leaves, GroupBuilder empty, EncodedGroup group, ToLongFunction<EncodedGroup> fileBytesWith) {
        this.empty = empty;
        this.chunkBytes = group.chunks().stream().mapToLong(EncodedChunk::bytes).toArray();
        this.rows = group.rows();
        this.bytesPerRow = (double) group.bytes() / rows;
        this.fileBytesWith = fileBytesWith;
        for (int i = 0; i < leaves.size(); i++) {
            chunks.add(group.chunks().get(i).stored(leaves.get(i), rows));
        }
    }

    /**
     * A piece that starts at a row and brings the file to between {@code enough} and {@code limit} bytes, or else the
     * longest that stays within the limit. If not even one row does, the piece is that row and is over the limit.
     */
    Piece cut(int from, long fileBytes, long enough, long limit) throws IOException {
        long aim = enough + (limit - enough) / 2;
        Piece best = null;
        int fitting = 0;
        int tooMany = rows - from + 1;
        double guess = (aim - fileBytes) / bytesPerRow;
        for (int attempt = 1; ; attempt++) {
            int count = (int) Math.max(fitting + 1, Math.min(tooMany - 1, guess));
            Piece piece = encode(from, count);
            if (piece.fileBytes() <= limit) {
                best = piece;
                fitting = count;
            } else {
                tooMany = count;
            }
            if (fitting + 1 == tooMany || (best != null && best.fileBytes() >= enough)) {
                return best == null ? piece : best;
            }
            // Interpolation is quick for even rows. Halving every third time bounds the search for uneven ones.
            guess = attempt % 3 == 0
                    ? (fitting + tooMany) / 2.0
                    : count
                            + (double) (aim - piece.fileBytes())
                                    * count
                                    / piece.encoded().bytes();
        }
    }

    private Piece encode(int from, int count) throws IOException {
        List<ColumnSource> sources =
                chunks.stream().<ColumnSource>map(ChunkSource::new).toList();
        GroupBuilder builder = empty.next();
        int[] batch = new int[Math.min(count, BATCH_ROWS)];
        while (builder.rows() < count) {
            int first = from + builder.rows();
            Arrays.setAll(batch, i -> first + i);
            builder.add(sources, chunkBytes, batch, Math.min(batch.length, count - builder.rows()));
        }
        EncodedGroup encoded = builder.snapshot();
        return new Piece(builder, encoded, fileBytesWith.applyAsLong(encoded));
    }
}
