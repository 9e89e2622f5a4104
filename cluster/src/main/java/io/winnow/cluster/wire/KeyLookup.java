package io.winnow.cluster.wire;

import io.winnow.table.config.Field;
import io.winnow.table.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks a server for the rows that hold some keys. Values travel as text, which gives them back exactly.
 *
 * @param minVersion the answer is of this version or a later one
 * @param columnChanges how many changes the asker's schema has had. A server whose schema has had more refuses.
 * @param fieldIds the columns to send
 * @param keys as {@link #encode} gives them
 * @param maxBytes the most that the rows may take in memory; one row may always be sent
 */
public record KeyLookup(
        PartitionId partition,
        long minVersion,
        int columnChanges,
        List<Integer> fieldIds,
        List<List<@Nullable Object>> keys,
        long maxBytes) {
    /** @param tooLarge whether the rows would take too much, and so none is sent */
    public record Answer(List<Row> rows, boolean tooLarge) {}

    public record Row(List<@Nullable Object> values, boolean tombstone) {}

    public static List<@Nullable Object> encode(@Nullable Object[] values) {
        List<@Nullable Object> texts = new ArrayList<>(values.length);
        for (Object value : values) {
            if (value instanceof List<?> items) {
                texts.add(encode(items.toArray()));
            } else {
                texts.add(value == null ? null : Values.toText(value));
            }
        }
        return texts;
    }

    public static @Nullable Object[] decode(List<@Nullable Object> texts, List<Field> fields) {
        @Nullable Object[] values = new Object[texts.size()];
        for (int index = 0; index < values.length; index++) {
            values[index] = decode(texts.get(index), fields.get(index));
        }
        return values;
    }

    private static @Nullable Object decode(@Nullable Object text, Field field) {
        if (text instanceof List<?> items) {
            return items.stream().map(item -> decode(item, field)).toList();
        }
        return text == null ? null : Values.fromText(field.type(), field.scale(), (String) text);
    }
}
