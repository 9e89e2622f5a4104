package io.winnow.query;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.Sql;
import io.winnow.table.config.Field;
import io.winnow.table.value.DateTimeFormat;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Derives {@link Sql#TIME}, so that it agrees with {@link DateTimeFormat} on every value. */
final class TimeColumn {
    private static final long NANOS_PER_MILLI = 1_000_000;

    private TimeColumn() {}

    /** A SELECT of the view's columns and the time. */
    static String addedTo(String view, @Nullable Field time, Engine engine) throws IOException {
        Optional<String> arithmetic = time == null ? Optional.of("NULL::BIGINT") : arithmetic(time);
        if (arithmetic.isPresent()) {
            return "SELECT *, %s AS %s FROM %s".formatted(arithmetic.get(), Sql.TIME, view);
        }
        fillLookUp(view, requireNonNull(time), engine);
        return "SELECT s.*, t.millis AS %s FROM %s s LEFT JOIN times t ON s.%s::VARCHAR = t.spelt"
                .formatted(Sql.TIME, view, Sql.quote(time.name()));
    }

    private static Optional<String> arithmetic(Field time) {
        String column = Sql.quote(time.name());
        if (time.type() == DataType.TIMESTAMP) {
            return Optional.of(floorDivided("epoch_us(" + column + ")", 1_000));
        }
        Duration step = DateTimeFormat.of(time).epochStep().orElse(null);
        if (step == null || (time.type() != DataType.INT && time.type() != DataType.LONG)) {
            return Optional.empty();
        }
        if (step.getNano() % NANOS_PER_MILLI == 0) {
            return Optional.of(column + "::BIGINT * " + step.toMillis());
        }
        return step.toMillis() == 0 && NANOS_PER_MILLI % step.getNano() == 0
                ? Optional.of(floorDivided(column + "::BIGINT", NANOS_PER_MILLI / step.getNano()))
                : Optional.empty();
    }

    private static String floorDivided(String number, long divisor) {
        return "(%1$s // %2$s - (%1$s %% %2$s < 0)::BIGINT)".formatted(number, divisor);
    }

    /** DuckDB does not know Joda's patterns, so each distinct value is read once here. */
    private static void fillLookUp(String view, Field time, Engine engine) throws IOException {
        DateTimeFormat format = DateTimeFormat.of(time);
        engine.execute("CREATE TABLE times (spelt VARCHAR, millis BIGINT)");
        try (DuckDBConnection side = engine.sideConnection();
                DuckDBAppender times = side.createAppender("times");
                ResultRows values = engine.select("SELECT DISTINCT %1$s::VARCHAR, %1$s FROM %2$s WHERE %1$s IS NOT NULL"
                        .formatted(Sql.quote(time.name()), view))) {
            for (@Nullable Object[] row = values.next(); row != null; row = values.next()) {
                times.beginRow()
                        .append((String) row[0])
                        .append(format.toInstant(requireNonNull(row[1])).toEpochMilli())
                        .endRow();
            }
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }
}
