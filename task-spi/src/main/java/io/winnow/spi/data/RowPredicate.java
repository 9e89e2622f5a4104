package io.winnow.spi.data;

/** A test of one row. The framework checks the one in a setting against the table whenever either is saved. */
public sealed interface RowPredicate {
    /** One boolean expression over the table's columns, in DuckDB's SQL. A row for which it is null does not match. */
    record Sql(String expression) implements RowPredicate {}

    /** The installed {@link io.winnow.spi.execute.RowPurger} of this name. */
    record Purger(String name) implements RowPredicate {}
}
