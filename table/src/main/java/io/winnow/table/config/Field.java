package io.winnow.table.config;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.table.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column and the rules for its incoming values. Values are held as text, so that they are stored exactly.
 *
 * @param format Pinot's format string of a date-time field
 * @param defaultNullValue stored in place of a null; without it, nulls stay null
 * @param initialValue what segments written before the field existed read as; it never changes
 * @param maxLength characters (bytes, for BYTES) at which a value is cut; without it, values are kept whole
 */
public record Field(
        int id,
        String name,
        DataType type,
        boolean multiValue,
        int scale,
        Role role,
        @Nullable String format,
        @Nullable String defaultNullValue,
        @Nullable String initialValue,
        @Nullable Integer maxLength,
        boolean notNull) {
    /** The list of the schema that declares the field. */
    public enum Role {
        DIMENSION,
        METRIC,
        DATE_TIME,
        COMPLEX
    }

    public Column column() {
        return new Column(id, name, type, multiValue, scale, parse(initialValue));
    }

    /** What is stored in place of a null, as a one-item list if the field is multi-value. Parsed on each call. */
    public @Nullable Object defaultValue() {
        return parse(defaultNullValue);
    }

    /** Whether values of both fields have the same form in a file. */
    boolean storedLike(Field other) {
        return type == other.type && multiValue == other.multiValue && scale == other.scale;
    }

    Field withIdentity(int newId, @Nullable String newInitialValue) {
        return new Field(
                newId,
                name,
                type,
                multiValue,
                scale,
                role,
                format,
                defaultNullValue,
                newInitialValue,
                maxLength,
                notNull);
    }

    private @Nullable Object parse(@Nullable String text) {
        if (text == null) {
            return null;
        }
        Object value = Values.fromText(type, scale, text);
        return multiValue ? List.of(value) : value;
    }
}
