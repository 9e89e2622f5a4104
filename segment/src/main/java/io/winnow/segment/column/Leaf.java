package io.winnow.segment.column;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Column;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * One chunk of every row group: a table's column, or a primitive field of any Parquet schema.
 *
 * @param present the definition level of an entry that has a value
 * @param depth the highest repetition level
 * @param schema its part of a footer's schema, depth first: the groups that it is the first leaf of, then itself
 * @param tableColumn null outside a table
 */
public record Leaf(
        List<String> path,
        Storage storage,
        int present,
        int depth,
        List<SchemaElement> schema,
        @Nullable Column tableColumn) {
    /** Definition level of a table's list with no element. Level 0 is a null list, and 2 a null element. */
    static final int EMPTY_LIST = 1;

    static final int NULL_ELEMENT = 2;

    public Leaf(Column column) {
        this(
                new TableField(column).path(),
                Storage.of(column.type()),
                column.multiValue() ? 3 : 1,
                column.multiValue() ? 1 : 0,
                new TableField(column).schema(),
                column);
    }

    /** @throws IllegalArgumentException if two columns share an id or a name */
    public static List<Leaf> of(List<Column> columns) {
        Set<Integer> ids = new HashSet<>();
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!ids.add(column.id()) || !names.add(column.name())) {
                throw new IllegalArgumentException("Column " + column.name() + " repeats another's id or name");
            }
        }
        if (columns.isEmpty()) {
            throw new IllegalArgumentException("A Parquet file needs at least one column");
        }
        return columns.stream().map(Leaf::new).toList();
    }

    /** Only for the leaf of a table. */
    public Column column() {
        return requireNonNull(tableColumn);
    }

    public String name() {
        return tableColumn == null ? String.join(".", path) : tableColumn.name();
    }

    /** What a file without this leaf holds in its place. */
    @Nullable
    Object initialValue() {
        return tableColumn == null ? null : tableColumn.initialValue();
    }

    /** Whether its pages may have the habits of any writer, which in a segment would be signs of damage. */
    public boolean isForeign() {
        return tableColumn == null;
    }

    public boolean isList() {
        return depth > 0;
    }

    int definitionBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(present);
    }

    int repetitionBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(depth);
    }

    /** Whether a file's field holds this table column's type. Names play no part. */
    public boolean matches(List<SchemaElement> stored) {
        return new TableField(column()).matches(stored);
    }
}
