package io.winnow.benchmarks.compact;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.workload.W;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Forty files of W's shape, in which each key has two rows at random places. Their versions differ, so that a query
 * needs no rule for ties.
 */
final class Duplicates implements W.Keys {
    private static final int FILES = 40;
    private static final int ROWS_PER_FILE = 500_000;
    private static final int VERSIONS = 1000;

    /** For each row: twice its key's number, plus which of the two rows it is. */
    private final int[] shuffled;

    private Duplicates(int rows) {
        shuffled = IntStream.range(0, rows).toArray();
        SplittableRandom random = new SplittableRandom(42);
        for (int last = rows - 1; last > 0; last--) {
            int other = random.nextInt(last + 1);
            int moved = shuffled[other];
            shuffled[other] = shuffled[last];
            shuffled[last] = moved;
        }
    }

    static Path folder(Bench bench) throws Exception {
        int rows = bench.scaled(ROWS_PER_FILE);
        return bench.cached("duplicates-" + FILES + "x" + rows, folder -> {
            Duplicates keys = new Duplicates(FILES * rows);
            for (int file = 0; file < FILES; file++) {
                W.write(folder.resolve(W.name(file)), file, rows, keys);
            }
        });
    }

    static long keys(Bench bench) {
        return (long) FILES * bench.scaled(ROWS_PER_FILE) / 2;
    }

    @Override
    public String id(long number, SplittableRandom unused) {
        SplittableRandom key = new SplittableRandom(shuffled[(int) number] / 2);
        return new UUID(key.nextLong(), key.nextLong()).toString();
    }

    @Override
    public long version(long number, SplittableRandom unused) {
        SplittableRandom key = new SplittableRandom(~(shuffled[(int) number] / 2));
        int first = key.nextInt(VERSIONS);
        return 1 + (first + shuffled[(int) number] % 2 * key.nextInt(1, VERSIONS)) % VERSIONS;
    }
}
