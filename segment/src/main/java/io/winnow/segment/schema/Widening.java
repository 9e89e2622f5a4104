package io.winnow.segment.schema;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Finds a primitive type that holds every value of two others exactly. */
final class Widening {
    private Widening() {}

    /** The first field with such a type, or empty if there is none. */
    static Optional<Field> of(Field first, Field second) {
        ValueType left = first.type();
        ValueType right = second.type();
        if (isFloatingPoint(left) && isFloatingPoint(right)) {
            return Optional.of(retype(first, new ValueType(Type.DOUBLE, 0, null, false), null));
        }
        LogicalType one = left.logical();
        LogicalType other = right.logical();
        if (one == null || other == null) {
            return Optional.empty();
        }
        if (one.isSetINTEGER() && other.isSetINTEGER()) {
            return integers(first, one.getINTEGER(), other.getINTEGER());
        }
        if (one.isSetDECIMAL()
                && other.isSetDECIMAL()
                && one.getDECIMAL().getScale() == other.getDECIMAL().getScale()) {
            int precision =
                    Math.max(one.getDECIMAL().getPrecision(), other.getDECIMAL().getPrecision());
            return Optional.of(
                    decimals(first, right, new DecimalType(one.getDECIMAL().getScale(), precision)));
        }
        return Optional.empty();
    }

    private static boolean isFloatingPoint(ValueType type) {
        return type.physical() == Type.FLOAT || type.physical() == Type.DOUBLE;
    }

    private static Optional<Field> integers(Field field, IntType one, IntType other) {
        boolean signed = one.isIsSigned() || other.isIsSigned();
        int bits = Math.max(
                one.getBitWidth() * (one.isIsSigned() == signed ? 1 : 2),
                other.getBitWidth() * (other.isIsSigned() == signed ? 1 : 2));
        if (bits > Long.SIZE) {
            return Optional.empty();
        }
        ValueType type =
                new ValueType(bits == Long.SIZE ? Type.INT64 : Type.INT32, 0, ValueType.integer(bits, signed), false);
        return Optional.of(retype(field, type, ConvertedType.valueOf((signed ? "INT_" : "UINT_") + bits)));
    }

    private static Field decimals(Field field, ValueType other, DecimalType decimal) {
        ValueType one = field.type();
        Type physical = one.physical();
        int length = one.length();
        if (physical != other.physical() || length != other.length()) {
            boolean integers = integerBytes(one) > 0 && integerBytes(other) > 0;
            int needed = BigInteger.TEN.pow(decimal.getPrecision()).bitLength() / Byte.SIZE + 1;
            int stored = Math.max(integerBytes(one) + one.length(), integerBytes(other) + other.length());
            physical = integers ? Type.INT64 : Type.FIXED_LEN_BYTE_ARRAY;
            length = integers ? 0 : Math.max(needed, stored);
        }
        return retype(
                field, new ValueType(physical, length, LogicalType.DECIMAL(decimal), false), ConvertedType.DECIMAL);
    }

    private static int integerBytes(ValueType type) {
        return type.physical() == Type.INT32 ? Integer.BYTES : type.physical() == Type.INT64 ? Long.BYTES : 0;
    }

    private static Field retype(Field field, ValueType type, @Nullable ConvertedType old) {
        LogicalType logical = type.logical();
        SchemaElement element = new SchemaElement(field.name())
                .setRepetition_type(field.element().getRepetition_type())
                .setType(type.physical())
                .setConverted_type(old)
                .setLogicalType(logical);
        if (type.length() > 0) {
            element.setType_length(type.length());
        }
        if (logical != null && logical.isSetDECIMAL()) {
            element.setScale(logical.getDECIMAL().getScale())
                    .setPrecision(logical.getDECIMAL().getPrecision());
        }
        return new Field(field.key(), element, type, List.of());
    }
}
