package io.winnow.segment.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Unites the fields of two schemas by name, at every level. Those of the first keep their places. */
final class FieldUnion {
    private FieldUnion() {}

    static List<Field> of(List<Field> first, List<Field> second, String prefix) throws SchemaConflictException {
        Map<String, Field> unmatched = new LinkedHashMap<>();
        second.forEach(field -> unmatched.put(field.key(), field));
        List<Field> united = new ArrayList<>();
        Map<String, Field> onlyInFirst = new HashMap<>();
        for (Field field : first) {
            Field other = unmatched.remove(field.key());
            if (other == null) {
                onlyInFirst.put(field.key().toLowerCase(Locale.ROOT), field);
            }
            united.add(other == null ? field.nullable() : unite(field, other, prefix + field.name()));
        }
        for (Field added : unmatched.values()) {
            // Most engines ignore case, and would read only one of the two.
            Field twin = onlyInFirst.get(added.key().toLowerCase(Locale.ROOT));
            if (twin != null) {
                throw new SchemaConflictException(
                        prefix + twin.name(), "spelled " + twin.name(), "spelled " + added.name());
            }
            united.add(added.nullable());
        }
        return List.copyOf(united);
    }

    private static Field unite(Field first, Field second, String name) throws SchemaConflictException {
        if (first.isRepeated() != second.isRepeated()) {
            throw conflict(name, first, second);
        }
        Field united;
        if (first.type().equals(second.type())) {
            united = first.type().isGroup() ? uniteGroups(first, second, name) : first;
        } else if (first.type().isAlwaysNull() && !first.isRepeated()) {
            return new Field(
                            first.key(),
                            second.element().deepCopy().setName(first.name()),
                            second.type(),
                            second.children())
                    .nullable();
        } else if (second.type().isAlwaysNull() && !first.isRepeated()) {
            return first.nullable();
        } else {
            united = Widening.of(first, second).orElseThrow(() -> conflict(name, first, second));
        }
        return second.isRequired() ? united : united.nullable();
    }

    private static Field uniteGroups(Field first, Field second, String name) throws SchemaConflictException {
        ValueType type = first.type();
        // Only a struct can gain a field. The parts of a list, a map or a variant give it its meaning.
        boolean fits = type.isList() || type.isMap()
                ? keys(first).equals(keys(second))
                : type.equals(ValueType.STRUCT) || first.children().equals(second.children());
        if (!fits) {
            throw new SchemaConflictException(
                    name, "a " + first.describe(), "a " + second.describe() + " of another layout");
        }
        return new Field(first.key(), first.element(), type, of(first.children(), second.children(), name + "."));
    }

    private static List<String> keys(Field group) {
        return group.children().stream().map(Field::key).toList();
    }

    private static SchemaConflictException conflict(String name, Field first, Field second) {
        return new SchemaConflictException(name, first.describe(), second.describe());
    }
}
