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
 * @param initialValue what segments written before the field existed read as; its value never changes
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

    /** A column of incoming rows that only transforms read, and that has no declared type. Its id is negative. */
    public static Field ofAnyValue(int id, String name) {
        return new Field(id, name, DataType.STRING, false, 0, Role.COMPLEX, null, null, null, null, false);
    }

    /** Whether a reader is to keep each value as its format has it: text, a number, a time, or nested. */
    public boolean takesAnyValue() {
        return role == Role.COMPLEX && type == DataType.STRING;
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

    /** Whether this is the other field in a type that holds all of its values, by a promotion that Iceberg has too. */
    boolean widens(Field old) {
        return multiValue == old.multiValue
                && ((old.type == DataType.INT && type == DataType.LONG)
                        || (old.type == DataType.FLOAT && type == DataType.DOUBLE));
    }

    /** This field as the next version of one that it is {@link #storedLike} or {@link #widens}. */
    Field succeeding(Field old) {
        // The text of a FLOAT stands for another number as a DOUBLE, and the stored rows have the FLOAT's.
        boolean respell = widens(old) && old.type == DataType.FLOAT;
        String initial = old.initialValue;
        return withIdentity(
                old.id,
                respell && initial != null
                        ? Double.toString(((Float) Values.fromText(old.type, 0, initial)).doubleValue())
                        : initial);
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
