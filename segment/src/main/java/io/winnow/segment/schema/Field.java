package io.winnow.segment.schema;

import io.winnow.segment.column.FormatException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * A node of a file's schema.
 *
 * @param key what it is matched by across files: its name, or its role inside a list or map, where writers differ
 * @param element never changed; its count of children is not kept up
 */
record Field(String key, SchemaElement element, ValueType type, List<Field> children) {
    /** Levels are held in a byte, and schemas are walked by recursion. */
    private static final int MAX_NESTING = 100;

    private static final String ENTRIES = "[]";

    private enum Role {
        NAMED,
        LIST_ENTRIES,
        LIST_ELEMENT,
        MAP_ENTRIES,
        MAP_PART
    }

    /** The top-level fields of a footer's schema. */
    static List<Field> parse(List<SchemaElement> schema) throws FormatException {
        Iterator<SchemaElement> elements = schema.iterator();
        return children(elements, elements.next(), Role.NAMED, 0);
    }

    private static List<Field> children(Iterator<SchemaElement> elements, SchemaElement parent, Role role, int nesting)
            throws FormatException {
        if (nesting > MAX_NESTING) {
            throw new FormatException("its schema is nested more than " + MAX_NESTING + " deep");
        }
        if (parent.getNum_children() <= 0) {
            throw new FormatException("its schema has no column in " + parent.getName());
        }
        List<Field> fields = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        for (int i = 0; i < parent.getNum_children(); i++) {
            SchemaElement element = elements.next();
            ValueType type = role == Role.MAP_ENTRIES && element.getNum_children() > 0
                    ? ValueType.STRUCT
                    : ValueType.of(element);
            Role inner = roleInside(parent, role, element, type);
            String key = switch (role) {
                case NAMED -> element.getName();
                case LIST_ENTRIES -> inner == Role.LIST_ELEMENT ? ENTRIES : "[two-level]";
                case MAP_ENTRIES -> ENTRIES;
                case LIST_ELEMENT, MAP_PART -> String.valueOf(i);
            };
            if (!keys.add(key)) {
                throw new FormatException("it has two columns named " + element.getName());
            }
            fields.add(new Field(
                    key, element, type, type.isGroup() ? children(elements, element, inner, nesting + 1) : List.of()));
        }
        return List.copyOf(fields);
    }

    private static Role roleInside(SchemaElement parent, Role role, SchemaElement element, ValueType type) {
        if (type.isList()) {
            return Role.LIST_ENTRIES;
        }
        if (type.isMap()) {
            return Role.MAP_ENTRIES;
        }
        // The format's rule for telling the middle of a three-level list from an element that is a struct.
        if (role == Role.LIST_ENTRIES
                && element.getNum_children() == 1
                && !element.getName().equals("array")
                && !element.getName().equals(parent.getName() + "_tuple")) {
            return Role.LIST_ELEMENT;
        }
        return role == Role.MAP_ENTRIES ? Role.MAP_PART : Role.NAMED;
    }

    /** The way from a top-level field to each leaf, in the order of a row group's chunks. */
    static List<List<Field>> leafPaths(List<Field> fields) {
        List<List<Field>> paths = new ArrayList<>();
        for (Field field : fields) {
            if (field.children.isEmpty()) {
                paths.add(List.of(field));
            }
            for (List<Field> rest : leafPaths(field.children)) {
                paths.add(Stream.concat(Stream.of(field), rest.stream()).toList());
            }
        }
        return paths;
    }

    String name() {
        return element.getName();
    }

    boolean isRequired() {
        return !isRepeated() && element.getRepetition_type() != FieldRepetitionType.OPTIONAL;
    }

    boolean isRepeated() {
        return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    Field nullable() {
        return isRequired()
                ? new Field(key, element.deepCopy().setRepetition_type(FieldRepetitionType.OPTIONAL), type, children)
                : this;
    }

    Field withoutIds() {
        SchemaElement bare = element.deepCopy();
        bare.unsetField_id();
        return new Field(
                key, bare, type, children.stream().map(Field::withoutIds).toList());
    }

    String describe() {
        return (isRepeated() ? "repeated " : "") + type.describe();
    }
}
