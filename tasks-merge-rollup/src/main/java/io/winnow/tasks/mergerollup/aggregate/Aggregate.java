package io.winnow.tasks.mergerollup.aggregate;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Combines one metric's values within a group of rows. Nulls are passed over, and a group of only nulls gives null. */
public sealed interface Aggregate {
    /** Gives a new fold for each group. */
    Supplier<Fold> start();

    /** DuckDB can compute it too. The function maps the SQL of a value to that of the result, in the column's type. */
    record InSql(AggregationType type, UnaryOperator<String> expression, Supplier<Fold> start) implements Aggregate {}

    /** Only the executor can compute it, from values in the order of their times. */
    record Folded(Supplier<Fold> start) implements Aggregate {}
}
