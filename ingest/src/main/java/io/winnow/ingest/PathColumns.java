package io.winnow.ingest;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.LoneValues;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values that a file's path gives to each of its rows. */
final class PathColumns {
    private static final String POSITION = "The file's path";
    private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";

    private final @Nullable Object[] values;

    PathColumns(Map<String, String> texts, ColumnMatcher matcher, ReadOptions options) {
        values = new Object[texts.isEmpty() ? 0 : matcher.fields().size()];
        try {
            texts.forEach((name, text) -> {
                int index = matcher.find(name, () -> POSITION);
                if (index != ColumnMatcher.NONE && !text.equals(HIVE_NULL)) {
                    Field field = matcher.fields().get(index);
                    Object value = new LoneValues(options).read(field, text);
                    values[index] = field.multiValue() ? List.of(value) : value;
                }
            });
        } catch (BadValueException e) {
            throw e.at(POSITION);
        }
    }

    void fill(@Nullable Object[] row) {
        for (int index = 0; index < values.length; index++) {
            if (row[index] == null) {
                row[index] = values[index];
            }
        }
    }
}
