package io.winnow.table.state;

import java.util.Optional;

/**
 * All that a table remembers of a file that it has loaded. It is stored as the cursor whose source is the file's URI.
 *
 * @param filteredRows left out by the table's filter, and not counted in {@code rows}
 * @param stamp changes when the file does
 */
public record LoadedFile(long rows, long filteredRows, String stamp) {
    public static Optional<LoadedFile> in(TableState table, String uri) {
        return Optional.ofNullable(table.cursors().get(uri)).map(cursor -> {
            String[] parts = cursor.split(" ", 3);
            return new LoadedFile(Long.parseLong(parts[0]), Long.parseLong(parts[1]), parts[2]);
        });
    }

    public String cursor() {
        return rows + " " + filteredRows + " " + stamp;
    }

    /** A file that gave no rows has none that could be doubled. */
    public boolean mayLoadAgain(String currentStamp) {
        return rows == 0 && !stamp.equals(currentStamp);
    }
}
