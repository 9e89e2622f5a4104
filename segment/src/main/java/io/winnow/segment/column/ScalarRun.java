package io.winnow.segment.column;

import java.io.IOException;

/**
 * Neighbouring rows of a single-valued column, shown where they lie in their page. Rows count from the start of the
 * run. Only {@link #isNull} may be asked of a null.
 */
public final class ScalarRun {
    private final Leaf leaf;
    private final Storage storage;
    private final int present;
    private DecodedPage page;
    private int first;
    /** 0 if one row of the page stands for all. */
    private int step;

    public ScalarRun(Leaf leaf) {
        if (leaf.isList()) {
            throw new IllegalArgumentException(leaf.name() + " is a list");
        }
        this.leaf = leaf;
        this.storage = leaf.storage();
        this.present = leaf.present();
        this.page = new DecodedPage(leaf);
    }

    /** Starts the run at a row of a group, and returns how many rows it can show from there. */
    public int moveTo(ColumnSource source, int row) throws IOException {
        first = source.seek(row);
        page = source.page();
        step = source instanceof ConstantSource ? 0 : 1;
        return step == 0 ? Integer.MAX_VALUE : page.rows - first;
    }

    public Leaf leaf() {
        return leaf;
    }

    public boolean isNull(int row) {
        return page.definitions[first + row * step] != present;
    }

    /** Holds each value from its {@link #start} to its {@link #end}, in the PLAIN layout but without a length. */
    public byte[] data() {
        return page.values.bytes.data;
    }

    public int start(int row) {
        return page.values.start(index(row));
    }

    public int end(int row) {
        return page.values.end(index(row));
    }

    /** For an INT32 or INT64 column. */
    public long integer(int row) {
        return storage.integerAt(data(), start(row));
    }

    /** For a FLOAT or DOUBLE column. */
    public double floatingPoint(int row) {
        return storage.floatingPointAt(data(), start(row));
    }

    private int index(int row) {
        return page.locate(page.firstValues[first + row * step]);
    }
}
