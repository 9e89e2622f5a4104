package io.winnow.query;

import java.io.IOException;
import java.sql.SQLException;

/** DuckDB refused or failed a statement. The message leaves out its echo of the SQL, which the user did not write. */
public final class QueryException extends IOException {
    private static final long serialVersionUID = 1L;
    private static final String OUT_OF_MEMORY = "Out of Memory";

    QueryException(SQLException cause) {
        super(explain(String.valueOf(cause.getMessage())), cause);
    }

    QueryException(String message) {
        super(message);
    }

    private static String explain(String message) {
        String reason = message.replaceFirst("(?s)^.*?pending query result\\s+Error: ", "")
                .replaceFirst("(?s)\\s*(LINE \\d+:|Possible solutions:).*", "")
                .replaceAll("\\s+", " ");
        return reason.startsWith(OUT_OF_MEMORY) ? reason + " Raise minion.query.memoryLimit." : reason;
    }

    public boolean isOutOfMemory() {
        return String.valueOf(getMessage()).startsWith(OUT_OF_MEMORY);
    }
}
