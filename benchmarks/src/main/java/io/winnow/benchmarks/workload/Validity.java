package io.winnow.benchmarks.workload;

import io.winnow.segment.MergeInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.roaringbitmap.RoaringBitmap;

/** Seeded choices of W's valid rows. */
public final class Validity {
    private static final int PAGE_ROWS = 20_000;

    private Validity() {}

    /** Each row is valid by the same chance. */
    public static List<MergeInput> uniform(W w, double share) {
        return choose(w, row -> share);
    }

    /** Half of the rows in every tenth page are invalid, and no others. Every file has such pages. */
    public static List<MergeInput> clustered(W w) {
        int pagesPerFile = (w.rowsPerFile() + PAGE_ROWS - 1) / PAGE_ROWS;
        return choose(w, row -> {
            int page = row / w.rowsPerFile() * pagesPerFile + row % w.rowsPerFile() / PAGE_ROWS;
            return page % 10 == 3 ? 0.5 : 1;
        });
    }

    private static List<MergeInput> choose(W w, IntToDoubleFunction chance) {
        SplittableRandom random = new SplittableRandom(42);
        List<MergeInput> inputs = new ArrayList<>();
        for (Path file : w.files()) {
            RoaringBitmap valid = new RoaringBitmap();
            for (int row = 0; row < w.rowsPerFile(); row++) {
                if (random.nextDouble() < chance.applyAsDouble(inputs.size() * w.rowsPerFile() + row)) {
                    valid.add(row);
                }
            }
            valid.runOptimize();
            inputs.add(new MergeInput(file, valid));
        }
        return inputs;
    }
}
