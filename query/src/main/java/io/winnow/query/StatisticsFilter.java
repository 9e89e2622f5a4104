package io.winnow.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.segment.ColumnStatistics;
import io.winnow.spi.data.Column;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** A condition, as far as column statistics decide it. It never rules out a segment that stores a matching row. */
public final class StatisticsFilter {
    private final List<Column> columns;
    private final Predicate<Function<Column, ColumnStatistics>> test;

    StatisticsFilter(List<Column> columns, Predicate<Function<Column, ColumnStatistics>> test) {
        this.columns = columns;
        this.test = test;
    }

    /**
     * Constants are computed once, by this call.
     *
     * @param now what {@code now()}, {@code current_date} and their synonyms give
     * @throws IllegalArgumentException if it is no condition on these columns, or naming a part that statistics cannot decide
     */
    public static StatisticsFilter compile(String condition, List<Column> columns, Instant now) {
        return Conditions.examine(condition, columns, (tree, engine) -> {
            stopClock(engine, now);
            return of(tree, columns, engine);
        });
    }

    /** @throws IllegalArgumentException naming a part of the syntax tree that statistics cannot decide */
    public static StatisticsFilter of(JsonNode tree, List<Column> columns, Engine engine) throws IOException {
        return new FilterCompiler(columns, engine).compile(tree);
    }

    /** A macro hides the built-in function of its name. */
    public static void stopClock(Engine engine, Instant now) throws IOException {
        engine.execute("""
                CREATE MACRO now() AS TIMESTAMPTZ '%s';
                CREATE MACRO get_current_timestamp() AS now();
                CREATE MACRO transaction_timestamp() AS now();
                CREATE MACRO current_localtimestamp() AS now()::TIMESTAMP;
                CREATE MACRO "current_date"() AS now()::DATE;
                CREATE MACRO today() AS now()::DATE""".formatted(now));
    }

    /** Those whose statistics it asks for. */
    public List<Column> columns() {
        return columns;
    }

    public boolean mayMatch(Function<Column, ColumnStatistics> statistics) {
        return test.test(statistics);
    }
}
