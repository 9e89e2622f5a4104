package io.winnow.table.state;

/**
 * The versions of a table's latest purges, or 0. A purge is any subtask that removes rows by a predicate.
 *
 * @param lastRun whether or not a row matched; files that had left the table by then were not checked
 * @param lastRemoval the latest that removed valid rows
 */
public record Purges(long lastRun, long lastRemoval) {
    public static final Purges NONE = new Purges(0, 0);
}
