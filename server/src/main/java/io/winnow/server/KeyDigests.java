package io.winnow.server;

import static java.util.Objects.requireNonNull;

import io.winnow.segment.KeyHasher;
import io.winnow.segment.column.ConstantSource;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.column.ScalarRun;
import io.winnow.server.fold.KeyDigest;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hashes keys for the index. What it hashes is equal exactly when the keys' Java values are: all NaNs are one key, and
 * the two zeros are two. For one thread.
 */
final class KeyDigests {
    /** Each process draws its own. Digests are never stored or sent, so replicas need not agree on them. */
    private static final KeyHasher.Secret SECRET = KeyHasher.Secret.random();

    private final KeyHasher hasher = new KeyHasher(SECRET);
    private final ScalarRun[] columns;
    private final boolean[] floating;
    private ByteBuffer joined = ByteBuffer.allocate(0);

    KeyDigests(ScalarRun[] columns) {
        this.columns = columns;
        this.floating = new boolean[columns.length];
        for (int index = 0; index < columns.length; index++) {
            DataType type = columns[index].leaf().column().type();
            floating[index] = type == DataType.FLOAT || type == DataType.DOUBLE;
        }
    }

    /** The digests that stored rows have with these values in their key columns. */
    static List<KeyDigest> of(List<Column> keyColumns, List<@Nullable Object[]> keys) throws IOException {
        List<Leaf> leaves = Leaf.of(keyColumns);
        List<ConstantSource> pages = leaves.stream().map(ConstantSource::new).toList();
        KeyDigests digests = new KeyDigests(leaves.stream().map(ScalarRun::new).toArray(ScalarRun[]::new));
        List<KeyDigest> all = new ArrayList<>();
        for (@Nullable Object[] key : keys) {
            for (int index = 0; index < pages.size(); index++) {
                pages.get(index).page().set(requireNonNull(key[index]));
                digests.columns[index].moveTo(pages.get(index), 0);
            }
            KeyHasher hash = digests.hash(0);
            all.add(new KeyDigest(hash.high(), hash.low()));
        }
        return all;
    }

    /** The row must have no null. The result holds until the next call. */
    KeyHasher hash(int row) {
        if (columns.length == 1 && !floating[0]) {
            hasher.hash(columns[0].data(), columns[0].start(row), columns[0].end(row));
            return hasher;
        }
        joined.clear();
        for (int index = 0; index < columns.length; index++) {
            ScalarRun column = columns[index];
            int start = column.start(row);
            int length = column.end(row) - start;
            reserve(Long.BYTES + length);
            if (floating[index]) {
                joined.putLong(Double.doubleToLongBits(column.floatingPoint(row)));
            } else {
                joined.putInt(length).put(column.data(), start, length);
            }
        }
        hasher.hash(joined.array(), 0, joined.position());
        return hasher;
    }

    private void reserve(int bytes) {
        if (joined.remaining() < bytes) {
            joined = ByteBuffer.allocate(Math.toIntExact(2L * joined.position() + bytes))
                    .put(joined.flip());
        }
    }
}
