package io.winnow.query.sql;

/** A query's failure that its author is told of. */
public final class SqlException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final SqlError error;

    public SqlException(SqlError error, String message) {
        super(message);
        this.error = error;
    }

    public SqlError error() {
        return error;
    }
}
