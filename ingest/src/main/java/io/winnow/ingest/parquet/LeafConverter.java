package io.winnow.ingest.parquet;

import io.winnow.ingest.read.JsonText;
import io.winnow.ingest.typed.LogicalValues;
import io.winnow.ingest.typed.RowBudget;
import io.winnow.ingest.typed.Unreadable;
import io.winnow.spi.data.Bytes;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Turns a stored primitive into the Java value that its logical type means, whatever column it is bound for. */
final class LeafConverter extends PrimitiveConverter {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long SECONDS_PER_DAY = 86_400;
    private final @Nullable LogicalTypeAnnotation meaning;
    private final boolean int96;
    private final Consumer<Object> sink;
    private final RowBudget budget;

    LeafConverter(PrimitiveType type, Consumer<Object> sink, RowBudget budget) {
        meaning = type.getLogicalTypeAnnotation();
        int96 = type.getPrimitiveTypeName() == PrimitiveTypeName.INT96;
        this.sink = sink;
        this.budget = budget;
    }

    @Override
    public void addBoolean(boolean value) {
        sink.accept(value);
    }

    @Override
    public void addFloat(float value) {
        sink.accept(value);
    }

    @Override
    public void addDouble(double value) {
        sink.accept(value);
    }

    @Override
    public void addInt(int value) {
        sink.accept(whole(unsigned() ? Integer.toUnsignedLong(value) : value));
    }

    @Override
    public void addLong(long value) {
        sink.accept(unsigned() && value < 0 ? new BigDecimal(Long.toUnsignedString(value)) : whole(value));
    }

    @Override
    public void addBinary(Binary binary) {
        Object value = binary(binary);
        budget.addText(
                value instanceof String || value instanceof JsonText
                        ? value.toString().length()
                        : binary.length());
        sink.accept(value);
    }

    private boolean unsigned() {
        return meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
    }

    private Object whole(long value) {
        if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
            return Instant.EPOCH.plus(value, unit(timestamp.getUnit()));
        }
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return LocalDate.ofEpochDay(value);
        }
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return BigDecimal.valueOf(value, decimal.getScale());
        }
        if (meaning instanceof TimeLogicalTypeAnnotation time) {
            return LogicalValues.timeOfDay(value, unit(time.getUnit()));
        }
        return value;
    }

    private static ChronoUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> ChronoUnit.MILLIS;
            case MICROS -> ChronoUnit.MICROS;
            case NANOS -> ChronoUnit.NANOS;
        };
    }

    private Object binary(Binary value) {
        if (meaning instanceof StringLogicalTypeAnnotation || meaning instanceof EnumLogicalTypeAnnotation) {
            return LogicalValues.text(value.toByteBuffer());
        }
        if (meaning instanceof JsonLogicalTypeAnnotation) {
            Object text = LogicalValues.text(value.toByteBuffer());
            return text instanceof String json ? new JsonText(json) : text;
        }
        ByteBuffer bytes = value.toByteBuffer().slice();
        if (int96) {
            long nanosOfDay = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
            return Instant.ofEpochSecond((bytes.getInt() - JULIAN_DAY_OF_EPOCH) * SECONDS_PER_DAY, nanosOfDay);
        }
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return LogicalValues.decimal(value.getBytes(), decimal.getScale());
        }
        if (meaning instanceof UUIDLogicalTypeAnnotation) {
            return new UUID(bytes.getLong(), bytes.getLong());
        }
        if (meaning instanceof Float16LogicalTypeAnnotation) {
            return halfPrecision(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort());
        }
        if (meaning instanceof IntervalLogicalTypeAnnotation) {
            return new Unreadable("INTERVAL", "a type that tables have; cast the column to text or a number first");
        }
        return Bytes.copyOf(value.getBytesUnsafe());
    }

    /** IEEE 754 binary16: a sign, five bits of exponent and ten of fraction. */
    private static float halfPrecision(short bits) {
        int exponent = (bits >> 10) & 0x1f;
        int fraction = bits & 0x3ff;
        float size = switch (exponent) {
            case 0 -> Math.scalb((float) fraction, -24);
            case 0x1f -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
            default -> Math.scalb((float) (0x400 | fraction), exponent - 25);
        };
        return bits < 0 ? -size : size;
    }
}
