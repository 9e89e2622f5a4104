package io.winnow.segment.column;

/** A column that was added after the file was written: its initial value in every row. */
public final class ConstantSource implements ColumnSource {
    private final DecodedPage page;

    public ConstantSource(Leaf leaf) {
        page = new DecodedPage(leaf);
        page.set(leaf.initialValue());
    }

    @Override
    public int seek(int row) {
        return 0;
    }

    @Override
    public DecodedPage page() {
        return page;
    }

    @Override
    public void copy(int[] rows, int count, ChunkEncoder target) {
        for (int i = 0; i < count; i++) {
            target.add(page, 0);
        }
    }

    @Override
    public void finish() {}

    @Override
    public int fallbackPages() {
        return 0;
    }
}
