package io.winnow.query;

import io.winnow.segment.ColumnStatistics;
import io.winnow.segment.ValueRange;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** SQL's comparisons, as far as a column's bounds decide them. */
enum Comparison {
    EQUAL("COMPARE_EQUAL"),
    NOT_EQUAL("COMPARE_NOTEQUAL"),
    LESS("COMPARE_LESSTHAN"),
    AT_MOST("COMPARE_LESSTHANOREQUALTO"),
    GREATER("COMPARE_GREATERTHAN"),
    AT_LEAST("COMPARE_GREATERTHANOREQUALTO");

    private final String nodeType;

    Comparison(String nodeType) {
        this.nodeType = nodeType;
    }

    /** @param nodeType from DuckDB's syntax tree */
    static Optional<Comparison> of(String nodeType) {
        return Arrays.stream(values())
                .filter(comparison -> comparison.nodeType.equals(nodeType))
                .findFirst();
    }

    /** What holds of two values when this does not. DuckDB orders NaN too, so there is no third case. */
    Comparison negated() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> AT_LEAST;
            case AT_MOST -> GREATER;
            case GREATER -> AT_MOST;
            case AT_LEAST -> LESS;
        };
    }

    /** The same, with its sides swapped. */
    Comparison mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case AT_MOST -> AT_LEAST;
            case GREATER -> LESS;
            case AT_LEAST -> AT_MOST;
        };
    }

    /** Whether {@code column <this> constant} may be true of a row. */
    boolean mayHold(ColumnStatistics column, @Nullable Object constant) {
        ValueRange bounds = column.bounds();
        if (constant == null || !column.mayHaveValues()) {
            return false;
        }
        if (bounds == null) {
            return true;
        }
        int min = compare(bounds.min(), constant);
        int max = compare(bounds.max(), constant);
        return switch (this) {
            case EQUAL -> min <= 0 && max >= 0;
            case NOT_EQUAL -> min != 0 || max != 0;
            case LESS -> min < 0;
            case AT_MOST -> min <= 0;
            case GREATER -> max > 0;
            case AT_LEAST -> max >= 0;
        };
    }

    /** The constant has the type in which DuckDB would compare. Adding zero makes the two zeros equal, as they are there. */
    private static int compare(Object bound, Object constant) {
        if (constant instanceof Double number) {
            return Double.compare(((Number) bound).doubleValue() + 0.0, number + 0.0);
        }
        if (constant instanceof Float number) {
            return Float.compare(((Number) bound).floatValue() + 0.0f, number + 0.0f);
        }
        return constant instanceof Number
                ? new BigDecimal(bound.toString()).compareTo(new BigDecimal(constant.toString()))
                : ColumnStatistics.compare(bound, constant);
    }
}
