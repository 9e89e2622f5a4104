package io.winnow.segment.schema;

import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.column.SortableBytes;
import io.winnow.segment.file.ColumnLookup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** The columns of a Parquet file from any writer, or of the union of several. Immutable. */
public final class ParquetSchema {
    private final List<Field> fields;

    private ParquetSchema(List<Field> fields) {
        this.fields = fields;
    }

    public static ParquetSchema parse(List<SchemaElement> elements) throws FormatException {
        return new ParquetSchema(Field.parse(elements));
    }

    /** A schema that holds the rows of both without loss. Field ids stay only if the two are equal. */
    public ParquetSchema union(ParquetSchema other) throws SchemaConflictException {
        if (equals(other)) {
            return this;
        }
        return new ParquetSchema(FieldUnion.of(fields, other.fields, "").stream()
                .map(Field::withoutIds)
                .toList());
    }

    /** The type of each top-level column in words, in order. */
    public Map<String, String> columns() {
        Map<String, String> columns = new LinkedHashMap<>();
        fields.forEach(field -> columns.put(field.name(), field.describe()));
        return Collections.unmodifiableMap(columns);
    }

    /** The columns with one value a row. The field of a struct is named with a dot. */
    public List<String> scalarColumns() {
        return leaves().stream().filter(leaf -> !leaf.isList()).map(Leaf::name).toList();
    }

    /** Those of the {@link #scalarColumns} whose values have an order. */
    public List<String> orderedColumns() {
        return leaves().stream()
                .filter(leaf -> !leaf.isList() && SortableBytes.hasOrder(leaf))
                .map(Leaf::name)
                .toList();
    }

    public List<Leaf> leaves() {
        List<Leaf> leaves = new ArrayList<>();
        Set<List<String>> opened = new HashSet<>();
        for (List<Field> path : Field.leafPaths(fields)) {
            List<String> names = path.stream().map(Field::name).toList();
            List<SchemaElement> elements = new ArrayList<>();
            int present = 0;
            int depth = 0;
            for (int i = 0; i < path.size(); i++) {
                Field field = path.get(i);
                present += field.isRequired() ? 0 : 1;
                depth += field.isRepeated() ? 1 : 0;
                if (field.children().isEmpty()) {
                    elements.add(field.element());
                } else if (opened.add(names.subList(0, i + 1))) {
                    elements.add(field.element()
                            .deepCopy()
                            .setNum_children(field.children().size()));
                }
            }
            leaves.add(new Leaf(names, path.get(path.size() - 1).type().storage(), present, depth, elements, null));
        }
        return leaves;
    }

    /** Finds this schema's leaves in a file whose schema is part of this union. */
    public ColumnLookup lookupIn(ParquetSchema stored) {
        return new NamedColumns(this, stored);
    }

    List<Field> fields() {
        return fields;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ParquetSchema schema && fields.equals(schema.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }
}
