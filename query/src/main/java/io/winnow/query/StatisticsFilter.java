package io.winnow.query;

import io.winnow.segment.ColumnStatistics;
import io.winnow.spi.data.Column;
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
     * Constants such as {@code now()} are computed once, by this call.
     *
     * @throws IllegalArgumentException if it is no condition on these columns, or naming a part that statistics cannot decide
     */
    public static StatisticsFilter compile(String condition, List<Column> columns) {
        return Conditions.examine(
                condition, columns, (tree, engine) -> new FilterCompiler(columns, engine).compile(tree));
    }

    /** Those whose statistics it asks for. */
    public List<Column> columns() {
        return columns;
    }

    public boolean mayMatch(Function<Column, ColumnStatistics> statistics) {
        return test.test(statistics);
    }
}
