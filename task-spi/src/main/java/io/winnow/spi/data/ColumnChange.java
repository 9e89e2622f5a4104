package io.winnow.spi.data;

/** One step in the history of a schema's columns. */
public record ColumnChange(Kind kind, String column) {
    /** What happened to the column. */
    public enum Kind {
        ADDED,
        DROPPED,
        WIDENED
    }
}
