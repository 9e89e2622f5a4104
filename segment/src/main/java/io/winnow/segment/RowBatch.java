package io.winnow.segment;

import io.winnow.segment.column.ColumnSource;
import io.winnow.segment.column.GatheredColumn;
import io.winnow.segment.column.Leaf;
import io.winnow.spi.data.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows in their stored form, column by column. A {@link SegmentWriter} encodes them faster than single rows. */
public final class RowBatch {
    private final List<ColumnSource> sources;

    private RowBatch(List<ColumnSource> sources) {
        this.sources = sources;
    }

    /** Makes the batches of one list of columns. Immutable. */
    public static final class Maker {
        private final List<Leaf> leaves;

        public Maker(List<Column> columns) {
            leaves = Leaf.of(columns);
        }

        /**
         * @param rows each with one value for each column. They are not kept
         * @throws IllegalArgumentException if a value does not suit its column
         */
        public RowBatch of(List<@Nullable Object[]> rows) {
            for (@Nullable Object[] row : rows) {
                if (row.length != leaves.size()) {
                    throw new IllegalArgumentException(
                            "A row has " + row.length + " values for " + leaves.size() + " columns");
                }
            }
            List<ColumnSource> sources = new ArrayList<>();
            for (Leaf leaf : leaves) {
                sources.add(new GatheredColumn(leaf, rows, sources.size()));
            }
            return new RowBatch(sources);
        }
    }

    List<ColumnSource> sources() {
        return sources;
    }
}
