package io.winnow.tasks.mergerollup.aggregate;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Combines one metric's values within a group of rows. Nulls are passed over, and a group of only nulls gives null. */
public sealed interface Aggregate {
    /** DuckDB computes it. The function maps the SQL of a value to that of the result, which has the column's type. */
    record InSql(AggregationType type, UnaryOperator<String> expression) implements Aggregate {}

    /** The executor computes it, with a new fold for each group. */
    record Folded(Supplier<Fold> start) implements Aggregate {}
}
