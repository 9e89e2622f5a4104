package io.winnow.iceberg;

import io.winnow.segment.column.TableField;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Winnow's columns and values as Iceberg's. The field ids are those in the segments. */
final class IcebergTypes {
    private IcebergTypes() {}

    static Schema schema(List<Column> columns, int formatVersion) {
        return new Schema(
                columns.stream().map(column -> field(column, formatVersion)).toList());
    }

    private static Types.NestedField field(Column column, int formatVersion) {
        Types.NestedField.Builder field = Types.NestedField.optional(column.name())
                .withId(column.id())
                .ofType(
                        column.multiValue()
                                ? Types.ListType.ofOptional(new TableField(column).elementId(), single(column))
                                : single(column));
        Object initial = column.initialValue();
        return (initial != null && canStateInitialValue(column, formatVersion)
                        ? field.withInitialDefault(Expressions.lit(value(initial)))
                        : field)
                .build();
    }

    /** Whether Iceberg can say what a file without the column holds. */
    static boolean canStateInitialValue(Column column, int formatVersion) {
        Object initial = column.initialValue();
        return initial == null
                || (formatVersion >= 3
                        && !column.multiValue()
                        && !(initial instanceof Number number && !Double.isFinite(number.doubleValue())));
    }

    static Type single(Column column) {
        return switch (column.type()) {
            case INT -> Types.IntegerType.get();
            case LONG -> Types.LongType.get();
            case FLOAT -> Types.FloatType.get();
            case DOUBLE -> Types.DoubleType.get();
            case BIG_DECIMAL -> Types.DecimalType.of(Column.DECIMAL_PRECISION, column.scale());
            case BOOLEAN -> Types.BooleanType.get();
            case TIMESTAMP -> Types.TimestampType.withZone();
            case STRING, JSON -> Types.StringType.get();
            case BYTES -> Types.BinaryType.get();
            case UUID -> Types.UUIDType.get();
        };
    }

    static Object value(Object value) {
        if (value instanceof Instant time) {
            return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
        }
        return value instanceof Bytes bytes ? ByteBuffer.wrap(bytes.toByteArray()) : value;
    }

    /** Whether the table can take the schema. An empty Winnow table can be given any other, and this table cannot. */
    static boolean canFollow(TableMetadata table, Schema next) {
        boolean keepsTypes = table.schemas().stream()
                .flatMap(earlier -> TypeUtil.indexById(earlier.asStruct()).values().stream())
                .allMatch(field -> promotes(field.type(), next.findType(field.fieldId())));
        return keepsTypes
                && table.specs().stream()
                        .flatMap(spec -> spec.fields().stream())
                        .allMatch(field -> next.findField(field.sourceId()) != null);
    }

    private static boolean promotes(Type from, @Nullable Type to) {
        return to == null
                || (to.isListType() ? from.isListType() : TypeUtil.isPromotionAllowed(from, to.asPrimitiveType()));
    }
}
