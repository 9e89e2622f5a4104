package io.winnow.table.state;

import java.util.Optional;

/**
 * All that a table remembers of a file that it has loaded. It is stored as the cursor whose source is the file's URI.
 *
 * @param stamp changes when the file does
 */
public record LoadedFile(long rows, String stamp) {
    public static Optional<LoadedFile> in(TableState table, String uri) {
        return Optional.ofNullable(table.cursors().get(uri)).map(cursor -> {
            int space = cursor.indexOf(' ');
            return new LoadedFile(Long.parseLong(cursor.substring(0, space)), cursor.substring(space + 1));
        });
    }

    public String cursor() {
        return rows + " " + stamp;
    }

    /** A file that gave no rows has none that could be doubled. */
    public boolean mayLoadAgain(String currentStamp) {
        return rows == 0 && !stamp.equals(currentStamp);
    }
}
