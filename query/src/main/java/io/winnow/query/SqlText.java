package io.winnow.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Types and values as DuckDB's SQL. */
public final class SqlText {
    private SqlText() {}

    static String type(Column column) {
        return elementType(column) + (column.multiValue() ? "[]" : "");
    }

    public static String string(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    public static String literal(Column column, @Nullable Object value) {
        return "CAST(" + untyped(value) + " AS " + type(column) + ")";
    }

    private static String untyped(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        if (value instanceof List<?> items) {
            return items.stream().map(SqlText::untyped).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Instant time) {
            return "make_timestamp(" + (time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000) + "::BIGINT)";
        }
        if (value instanceof Bytes) {
            return "unhex('" + value + "')";
        }
        // A string literal cannot hold a NUL.
        String text = value instanceof BigDecimal number ? number.toPlainString() : value.toString();
        return "decode(unhex('" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'))";
    }

    private static String elementType(Column column) {
        return switch (column.type()) {
            case INT -> "INTEGER";
            case LONG -> "BIGINT";
            case FLOAT, DOUBLE, BOOLEAN, UUID -> column.type().name();
            case BIG_DECIMAL -> "DECIMAL(" + Column.DECIMAL_PRECISION + ", " + column.scale() + ")";
            case TIMESTAMP -> "TIMESTAMPTZ";
            case STRING, JSON -> "VARCHAR";
            case BYTES -> "BLOB";
        };
    }
}
