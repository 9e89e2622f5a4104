package io.winnow.table.config;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.Column;
import java.util.List;
import java.util.Optional;

/**
 * The columns that both tables of one name share.
 *
 * @param fields in column order
 * @param lastFieldId the highest id ever given out; an id is never used twice
 * @param source the user's JSON, kept only to be shown
 */
public record Schema(String name, List<Field> fields, List<String> primaryKey, int lastFieldId, JsonNode source) {
    public Schema {
        fields = List.copyOf(fields);
        primaryKey = List.copyOf(primaryKey);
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
