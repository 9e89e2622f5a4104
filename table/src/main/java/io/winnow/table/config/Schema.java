package io.winnow.table.config;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.ColumnChange;
import io.winnow.spi.data.Marks;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The columns that both tables of one name share.
 *
 * @param fields in column order
 * @param lastFieldId the highest id ever given out; an id is never used twice
 * @param changes every change to the columns, oldest first; a segment's metadata says how many its file has
 * @param source the user's JSON, kept only to be shown
 */
public record Schema(
        String name,
        List<Field> fields,
        List<String> primaryKey,
        int lastFieldId,
        List<ColumnChange> changes,
        JsonNode source) {
    public Schema {
        fields = List.copyOf(fields);
        primaryKey = List.copyOf(primaryKey);
        changes = List.copyOf(changes);
    }

    /** The metadata that a file written with these columns carries. */
    public Map<String, String> marks() {
        return changes.isEmpty() ? Map.of() : Map.of(Marks.COLUMNS, Integer.toString(changes.size()));
    }

    public List<Column> columns() {
        return fields.stream().map(Field::column).toList();
    }

    List<Field> dateTimeFields() {
        return fields.stream()
                .filter(field -> field.role() == Field.Role.DATE_TIME)
                .toList();
    }

    public Optional<Field> find(String fieldName) {
        return fields.stream().filter(field -> field.name().equals(fieldName)).findFirst();
    }

    /** The field's position in {@link #fields()}. */
    public int indexOf(int fieldId) {
        for (int index = 0; index < fields.size(); index++) {
            if (fields.get(index).id() == fieldId) {
                return index;
            }
        }
        throw new IllegalArgumentException("Schema " + name + " has no field with id " + fieldId);
    }

    public Field field(int fieldId) {
        return fields.get(indexOf(fieldId));
    }
}
