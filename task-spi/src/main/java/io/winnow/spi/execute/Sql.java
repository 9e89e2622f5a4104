package io.winnow.spi.execute;

/** The names that {@link TaskContext#query} provides. */
public final class Sql {
    /** The view of the inputs' valid rows, tombstones included: the table's columns and the two below. */
    public static final String INPUT = "input";
    /** A BIGINT that tells where a row is stored. Its high 32 bits are the input's position, and the low ones the row's. */
    public static final String SOURCE = "winnow$source";
    /** The time column as a BIGINT of epoch milliseconds, whatever its format. Null if the row or table has no time. */
    public static final String TIME = "winnow$time";

    private Sql() {}

    /** A column's name as an identifier, whatever characters it has. */
    public static String quote(String column) {
        return '"' + column.replace("\"", "\"\"") + '"';
    }
}
