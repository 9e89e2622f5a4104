package io.winnow.segment.file;

import io.winnow.segment.column.Conversion;
import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.Leaf;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Finds a table's columns in a file, by field id. */
final class ColumnsById implements ColumnLookup {
    private static final Map<DataType, DataType> NARROWER =
            Map.of(DataType.LONG, DataType.INT, DataType.DOUBLE, DataType.FLOAT);

    private final Map<Integer, StoredField> fields = new HashMap<>();
    private int leafCount;

    ColumnsById(List<SchemaElement> elements) throws FormatException {
        int position = 1;
        for (int field = 0; field < elements.get(0).getNum_children(); field++) {
            int start = position;
            int firstLeaf = leafCount;
            for (int open = 1; open > 0; open--) {
                SchemaElement element = elements.get(position++);
                open += element.getNum_children();
                leafCount += element.getNum_children() == 0 ? 1 : 0;
            }
            SchemaElement top = elements.get(start);
            // Such a field could never be found, and its values would silently read as those of an added column.
            if (!top.isSetField_id()
                    || fields.put(top.getField_id(), new StoredField(firstLeaf, elements.subList(start, position)))
                            != null) {
                throw new FormatException("its column " + top.getName() + " has no field id of its own");
            }
        }
    }

    @Override
    public int leafCount() {
        return leafCount;
    }

    @Override
    public boolean needsConversion() {
        return false;
    }

    @Override
    public Optional<Match> find(Leaf leaf) throws FormatException {
        Column column = leaf.column();
        StoredField field = fields.get(column.id());
        if (field == null) {
            return Optional.empty();
        }
        if (leaf.matches(field.elements())) {
            return Optional.of(new Match(field.chunk(), leaf, null));
        }
        Leaf narrow = beforeWidening(column);
        if (narrow == null || !narrow.matches(field.elements())) {
            throw new FormatException("its field " + column.id() + " does not have the type of column " + column.name()
                    + " (optional " + (column.multiValue() ? "list of " : "") + column.type() + ")");
        }
        List<Integer> sameLevels =
                IntStream.rangeClosed(0, leaf.present()).boxed().toList();
        return Optional.of(new Match(field.chunk(), narrow, new Conversion(leaf, sameLevels, leaf.depth())));
    }

    /** Null for a type that no column is widened to. */
    private static @Nullable Leaf beforeWidening(Column column) {
        DataType narrow = NARROWER.get(column.type());
        return narrow == null
                ? null
                : new Leaf(new Column(column.id(), column.name(), narrow, column.multiValue(), 0, null));
    }

    private record StoredField(int chunk, List<SchemaElement> elements) {}
}
