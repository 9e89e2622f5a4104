package io.winnow.segment.file;

import io.winnow.segment.column.Conversion;
import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.Leaf;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Finds wanted leaves among the chunks of one file's row groups. */
public interface ColumnLookup {
    interface Factory {
        ColumnLookup of(List<SchemaElement> fileSchema) throws FormatException;
    }

    /** @param conversion null if the stored entries are those of the wanted leaf as they are */
    record Match(int chunk, Leaf stored, @Nullable Conversion conversion) {}

    /** Chunks in each of the file's row groups. */
    int leafCount();

    /** Whether the file differs so much from the wanted schema that none of its row groups is copied. */
    boolean needsConversion();

    /** Empty if the leaf has its initial value in every row. */
    Optional<Match> find(Leaf leaf) throws FormatException;
}
