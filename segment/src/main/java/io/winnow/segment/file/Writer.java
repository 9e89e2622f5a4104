package io.winnow.segment.file;

import io.winnow.segment.column.Storage;
import org.apache.parquet.format.FileMetaData;

/** What wrote a file, which decides how much of its metadata an output may take over unchecked. */
enum Writer {
    WINNOW,
    PARQUET_JAVA,
    OTHER;

    static Writer of(FileMetaData footer) {
        String name = footer.isSetCreated_by() ? footer.getCreated_by() : "";
        if (name.equals(ParquetOutput.CREATED_BY)) {
            return WINNOW;
        }
        return name.startsWith("parquet-mr version ") && footer.isSetColumn_orders() ? PARQUET_JAVA : OTHER;
    }

    /** Whether its column index bounds every value in the wanted order. Others' bounds may leave a NaN out. */
    boolean hasSoundBounds(Storage stored, Storage wanted) {
        return stored.order == wanted.order
                && switch (wanted.order) {
                    case SIGNED, UNSIGNED, TEXT, BYTES -> this != OTHER;
                    case FLOATING_POINT, DECIMAL -> this == WINNOW;
                    case NONE -> false;
                };
    }
}
