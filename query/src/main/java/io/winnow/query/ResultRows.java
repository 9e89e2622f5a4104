package io.winnow.query;

import io.winnow.spi.data.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query's rows, with values of the classes that {@link io.winnow.spi.data.DataType} names. */
public final class ResultRows implements Closeable {
    private final Statement statement;
    private final ResultSet rows;
    private final ResultShape shape;

    ResultRows(Statement statement, ResultSet rows, ResultShape shape) {
        this.statement = statement;
        this.rows = rows;
        this.shape = shape;
    }

    public List<String> names() {
        return shape.names();
    }

    /** A new array for each row, and null after the last. */
    public @Nullable Object @Nullable [] next() throws IOException {
        try {
            if (!rows.next()) {
                return null;
            }
            @Nullable Object[] values = new Object[shape.names().size()];
            for (int column = 0; column < values.length; column++) {
                values[column] = shape.isEncoded(column) ? text(rows.getBytes(column + 1)) : value(rows, column + 1);
            }
            return values;
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }

    private static @Nullable String text(byte @Nullable [] utf8) {
        return utf8 == null ? null : new String(utf8, StandardCharsets.UTF_8);
    }

    private static @Nullable Object value(ResultSet rows, int column) throws SQLException {
        Object value = rows.getObject(column);
        if (value == null || value instanceof Number) {
            return value;
        }
        if (value instanceof OffsetDateTime) {
            // The driver's object is an hour off near a change of the JVM's time zone's offset. Its count is right.
            return Instant.EPOCH.plus(rows.getLong(column), ChronoUnit.MICROS);
        }
        if (value instanceof Blob blob) {
            return Bytes.copyOf(blob.getBytes(1, (int) blob.length()));
        }
        if (value instanceof Array array) {
            List<@Nullable Object> items = new ArrayList<>();
            try (ResultSet indexAndItem = array.getResultSet()) {
                while (indexAndItem.next()) {
                    items.add(value(indexAndItem, 2));
                }
            }
            return Collections.unmodifiableList(items);
        }
        return value;
    }

    @Override
    public void close() throws IOException {
        try {
            statement.close();
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }
}
