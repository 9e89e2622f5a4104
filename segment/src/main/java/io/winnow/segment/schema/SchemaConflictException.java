package io.winnow.segment.schema;

/** No one type holds a column's values from two schemas without loss. */
public final class SchemaConflictException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String column;
    private final String first;
    private final String second;

    SchemaConflictException(String column, String first, String second) {
        super("Column " + column + " is " + first + " in one schema and " + second + " in the other");
        this.column = column;
        this.first = first;
        this.second = second;
    }

    public String column() {
        return column;
    }

    /** Completes "the column is", for the first schema. */
    public String first() {
        return first;
    }

    public String second() {
        return second;
    }
}
