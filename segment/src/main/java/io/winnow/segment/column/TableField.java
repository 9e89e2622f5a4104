package io.winnow.segment.column;

import io.winnow.spi.data.Column;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.UUIDType;

/** A table's column as a footer describes it. */
public record TableField(Column column) {
    private static final int ELEMENT_ID_OFFSET = 1_000_000;

    /** The field id of a list's elements. */
    public int elementId() {
        return column.id() + ELEMENT_ID_OFFSET;
    }

    List<String> path() {
        return column.multiValue() ? List.of(column.name(), "list", "element") : List.of(column.name());
    }

    /** The column's part of a footer's schema, depth first. */
    List<SchemaElement> schema() {
        if (!column.multiValue()) {
            return List.of(primitive(column.name(), column.id()));
        }
        return List.of(
                optional(column.name(), column.id())
                        .setNum_children(1)
                        .setConverted_type(ConvertedType.LIST)
                        .setLogicalType(LogicalType.LIST(new ListType())),
                new SchemaElement("list")
                        .setRepetition_type(FieldRepetitionType.REPEATED)
                        .setNum_children(1),
                primitive("element", elementId()));
    }

    /** Whether a file's field holds this column's type. Names play no part. */
    boolean matches(List<SchemaElement> stored) {
        List<SchemaElement> expected = schema();
        if (stored.size() != expected.size()) {
            return false;
        }
        for (int i = 0; i < stored.size(); i++) {
            if (stored.get(i).getRepetition_type() != expected.get(i).getRepetition_type()) {
                return false;
            }
        }
        SchemaElement actual = stored.get(stored.size() - 1);
        SchemaElement wanted = expected.get(stored.size() - 1);
        return actual.getType() == wanted.getType()
                && (!wanted.isSetType_length() || actual.getType_length() == wanted.getType_length())
                && meansTheSame(actual, wanted);
    }

    /** Some writers give only the older annotation, and some mark plain integers as signed. */
    private static boolean meansTheSame(SchemaElement actual, SchemaElement wanted) {
        ConvertedType converted = actual.getConverted_type();
        if (converted == ConvertedType.INT_32 || converted == ConvertedType.INT_64) {
            return !wanted.isSetLogicalType();
        }
        if (actual.isSetLogicalType()) {
            return actual.getLogicalType().equals(wanted.getLogicalType());
        }
        return converted == wanted.getConverted_type() && actual.getScale() == wanted.getScale();
    }

    private static SchemaElement optional(String name, int id) {
        return new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.OPTIONAL)
                .setField_id(id);
    }

    private SchemaElement primitive(String name, int id) {
        SchemaElement element = optional(name, id).setType(Storage.of(column.type()).type);
        return switch (column.type()) {
            case STRING, JSON ->
                element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalType.STRING(new StringType()));
            case TIMESTAMP ->
                element.setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                        .setLogicalType(
                                LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MICROS(new MicroSeconds()))));
            case UUID ->
                element.setType_length(Storage.of(column.type()).width)
                        .setLogicalType(LogicalType.UUID(new UUIDType()));
            case BIG_DECIMAL ->
                element.setType_length(Storage.of(column.type()).width)
                        .setConverted_type(ConvertedType.DECIMAL)
                        .setScale(column.scale())
                        .setPrecision(Column.DECIMAL_PRECISION)
                        .setLogicalType(LogicalType.DECIMAL(new DecimalType(column.scale(), Column.DECIMAL_PRECISION)));
            case INT, LONG, FLOAT, DOUBLE, BOOLEAN, BYTES -> element;
        };
    }
}
