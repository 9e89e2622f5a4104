package io.winnow.ingest.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.Limits;
import io.winnow.ingest.read.TextValues;
import io.winnow.ingest.read.ValueReader;
import io.winnow.spi.data.Column;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.value.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of a value in a CSV cell. {@link #parse} undoes {@link #format} exactly. */
public final class CsvCells {
    private static final String ITEM_SEPARATOR = ";";

    private CsvCells() {}

    /**
     * The first column in which a quoted empty cell reads as null, or -1. An export puts one there to tell a row of
     * nulls from a spreadsheet's padding.
     */
    public static int nullMarkerIndex(List<Column> columns) {
        return IntStream.range(0, columns.size())
                .filter(index -> columns.get(index).multiValue()
                        || !TextValues.canBeEmpty(columns.get(index).type()))
                .findFirst()
                .orElse(-1);
    }

    public static String format(Object value) throws IOException {
        if (!(value instanceof List<?> items)) {
            return Values.toText(value);
        }
        List<String> texts = items.stream()
                .map(item -> item == null ? "" : Values.toText(item))
                .toList();
        String joined = String.join(ITEM_SEPARATOR, texts);
        if (!texts.isEmpty()
                && !looksLikeArray(joined)
                && texts.stream().noneMatch(item -> item.isEmpty() || item.contains(ITEM_SEPARATOR))) {
            return joined;
        }
        StringWriter array = new StringWriter();
        try (JsonGenerator json = JsonValues.FACTORY.createGenerator(array)) {
            JsonValues.write(json, items);
        }
        return array.toString();
    }

    static @Nullable Object parse(Field field, String cell, ReadOptions options, ValueReader values) {
        if (!field.multiValue()) {
            return item(field, cell, values);
        }
        if (cell.isEmpty()) {
            return null;
        }
        if (looksLikeArray(cell)) {
            return array(field, cell, values);
        }
        Character separator = options.csv().multiValueDelimiter();
        // The JDK splits at an escaped character without compiling a pattern.
        String[] items = separator == null
                ? new String[] {cell}
                : cell.split((Character.isLetterOrDigit(separator) ? "" : "\\") + separator, Limits.ROW_ITEMS + 1);
        if (items.length > Limits.ROW_ITEMS) {
            throw BadValueException.tooLarge(field, Limits.ROW_ITEMS, "items");
        }
        return Arrays.stream(items).map(item -> item(field, item, values)).toList();
    }

    /** Writers that quote every cell write a missing number as "". */
    private static @Nullable Object item(Field field, String text, ValueReader values) {
        return !TextValues.canBeEmpty(field.type()) && text.isBlank() ? null : values.text(field, text);
    }

    private static boolean looksLikeArray(String cell) {
        return cell.startsWith("[") && cell.endsWith("]");
    }

    private static @Nullable Object array(Field field, String cell, ValueReader values) {
        try (JsonParser json = JsonValues.FACTORY.createParser(cell)) {
            json.nextToken();
            Object items = JsonValues.read(json, field, values);
            if (json.nextToken() != null) {
                throw notAnArray(field, cell);
            }
            return items;
        } catch (IOException e) {
            throw notAnArray(field, cell);
        }
    }

    private static BadValueException notAnArray(Field field, String cell) {
        return BadValueException.expected(
                field, cell, "a JSON array such as [\"a\",\"b\"], or items separated by \";\" with no brackets");
    }
}
