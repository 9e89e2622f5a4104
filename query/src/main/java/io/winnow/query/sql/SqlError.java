package io.winnow.query.sql;

/** Why a query has no result, under Pinot's number for that. */
public enum SqlError {
    PARSING(150),
    NO_TABLE(190),
    EXECUTION(200),
    SEGMENT_MISSING(235),
    LIMIT_EXCEEDED(245),
    TIMEOUT(250),
    NOT_ALLOWED(700),
    UNKNOWN_COLUMN(710);

    private final int number;

    SqlError(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }
}
