package io.winnow.segment.schema;

import static java.util.Objects.requireNonNull;

import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.Storage;
import java.util.Locale;
import java.util.UUID;
import org.apache.parquet.format.BsonType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.EnumType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a field holds, in one form for the old and the new way to annotate it.
 *
 * @param physical null for a group
 * @param length of a fixed-length byte array, else 0
 * @param interval the one old annotation that has no new form
 */
record ValueType(
        @Nullable Type physical, int length, @Nullable LogicalType logical, boolean interval) {
    static final ValueType STRUCT = new ValueType(null, 0, null, false);

    static ValueType of(SchemaElement element) throws FormatException {
        Type physical = element.getNum_children() > 0 ? null : element.getType();
        LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : modernize(element);
        if (logical != null && logical.getSetField() == null) {
            throw new FormatException(
                    "its column " + element.getName() + " has a type that is newer than this release");
        }
        if (logical == null && (physical == Type.INT32 || physical == Type.INT64)) {
            logical = integer(physical == Type.INT32 ? Integer.SIZE : Long.SIZE, true);
        }
        int length = physical == Type.FIXED_LEN_BYTE_ARRAY ? element.getType_length() : 0;
        if (physical == Type.FIXED_LEN_BYTE_ARRAY && length <= 0) {
            throw new FormatException("its column " + element.getName() + " has a fixed length of " + length);
        }
        return new ValueType(physical, length, logical, element.getConverted_type() == ConvertedType.INTERVAL);
    }

    private static @Nullable LogicalType modernize(SchemaElement element) {
        ConvertedType old = element.getConverted_type();
        if (old == null) {
            return null;
        }
        return switch (old) {
            case UTF8 -> LogicalType.STRING(new StringType());
            case MAP, MAP_KEY_VALUE -> LogicalType.MAP(new MapType());
            case LIST -> LogicalType.LIST(new ListType());
            case ENUM -> LogicalType.ENUM(new EnumType());
            case DECIMAL -> LogicalType.DECIMAL(new DecimalType(element.getScale(), element.getPrecision()));
            case DATE -> LogicalType.DATE(new DateType());
            case TIME_MILLIS -> LogicalType.TIME(new TimeType(true, TimeUnit.MILLIS(new MilliSeconds())));
            case TIME_MICROS -> LogicalType.TIME(new TimeType(true, TimeUnit.MICROS(new MicroSeconds())));
            case TIMESTAMP_MILLIS ->
                LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MILLIS(new MilliSeconds())));
            case TIMESTAMP_MICROS ->
                LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MICROS(new MicroSeconds())));
            case UINT_8, UINT_16, UINT_32, UINT_64, INT_8, INT_16, INT_32, INT_64 ->
                integer(
                        Integer.parseInt(old.name().substring(old.name().indexOf('_') + 1)),
                        old.name().startsWith("INT"));
            case JSON -> LogicalType.JSON(new JsonType());
            case BSON -> LogicalType.BSON(new BsonType());
            case INTERVAL -> null;
        };
    }

    static LogicalType integer(int bits, boolean signed) {
        return LogicalType.INTEGER(new IntType((byte) bits, signed));
    }

    boolean isGroup() {
        return physical == null;
    }

    boolean isList() {
        return logical != null && logical.isSetLIST();
    }

    boolean isMap() {
        return logical != null && logical.isSetMAP();
    }

    /** The type that some writers give a column in which they saw only nulls. */
    boolean isAlwaysNull() {
        return logical != null && logical.isSetUNKNOWN();
    }

    Storage storage() {
        return new Storage(requireNonNull(physical), length, order());
    }

    private Storage.Order order() {
        boolean integer = physical == Type.INT32 || physical == Type.INT64;
        if (physical == Type.INT96 || interval) {
            return Storage.Order.NONE;
        }
        if (physical == Type.FLOAT || physical == Type.DOUBLE) {
            return Storage.Order.FLOATING_POINT;
        }
        if (logical == null) {
            return Storage.Order.BYTES;
        }
        return switch (logical.getSetField()) {
            case INTEGER -> logical.getINTEGER().isIsSigned() ? Storage.Order.SIGNED : Storage.Order.UNSIGNED;
            case DECIMAL -> integer ? Storage.Order.SIGNED : Storage.Order.DECIMAL;
            case DATE, TIME, TIMESTAMP -> Storage.Order.SIGNED;
            case STRING, ENUM, JSON -> Storage.Order.TEXT;
            case BSON, UUID -> Storage.Order.BYTES;
            default -> Storage.Order.NONE;
        };
    }

    String describe() {
        if (logical == null) {
            String bare = physical == null ? "struct" : physical.name().toLowerCase(Locale.ROOT);
            return interval ? "interval" : length > 0 ? bare + "(" + length + ")" : bare;
        }
        return switch (logical.getSetField()) {
            case INTEGER ->
                (logical.getINTEGER().isIsSigned() ? "int" : "uint")
                        + logical.getINTEGER().getBitWidth();
            case DECIMAL ->
                "decimal(" + logical.getDECIMAL().getPrecision() + ","
                        + logical.getDECIMAL().getScale() + ")";
            case TIME ->
                "time" + clock(logical.getTIME().getUnit(), logical.getTIME().isIsAdjustedToUTC());
            case TIMESTAMP ->
                "timestamp"
                        + clock(
                                logical.getTIMESTAMP().getUnit(),
                                logical.getTIMESTAMP().isIsAdjustedToUTC());
            case UNKNOWN -> "null";
            default -> logical.getSetField().name().toLowerCase(Locale.ROOT);
        };
    }

    private static String clock(TimeUnit unit, boolean utc) {
        return "(" + unit.getSetField().name().toLowerCase(Locale.ROOT) + (utc ? ", UTC)" : ", local)");
    }
}
