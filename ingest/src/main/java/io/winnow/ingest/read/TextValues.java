package io.winnow.ingest.read;

import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.value.Values;

/** Reads one value, or one item of a list, from text. */
public final class TextValues {
    private TextValues() {}

    /** @throws BadValueException if the text is not of the field's type */
    public static Object parse(Field field, String text) {
        try {
            return Values.fromText(field.type(), field.scale(), text);
        } catch (IllegalArgumentException e) {
            throw BadValueException.because(field, text, e);
        }
    }

    /** Whether empty text is a value of the type. */
    public static boolean canBeEmpty(DataType type) {
        return type == DataType.STRING || type == DataType.BYTES;
    }
}
