package io.winnow.query.sql;

import java.util.Optional;

/**
 * A DuckDB type as Pinot's answers name it.
 *
 * @param fetchedAs the type to which DuckDB casts its values
 */
record ResultType(String name, String fetchedAs) {
    private static final ResultType TEXT = new ResultType("STRING", "VARCHAR");

    static ResultType of(String type) {
        return type.endsWith("[]")
                ? ofSingle(type.substring(0, type.length() - 2))
                        .map(item -> new ResultType(item.name + "_ARRAY", item.fetchedAs + "[]"))
                        .orElse(TEXT)
                : ofSingle(type).orElse(TEXT);
    }

    private static Optional<ResultType> ofSingle(String type) {
        return Optional.ofNullable(
                switch (type) {
                    case "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT" -> new ResultType("INT", "INTEGER");
                    case "BIGINT", "UINTEGER" -> new ResultType("LONG", "BIGINT");
                    // Every sum of integers is a HUGEINT.
                    case "HUGEINT", "UBIGINT" -> new ResultType("LONG", "HUGEINT");
                    case "FLOAT", "DOUBLE", "BOOLEAN" -> new ResultType(type, type);
                    case "TIMESTAMP", "TIMESTAMP WITH TIME ZONE", "TIMESTAMP_S", "TIMESTAMP_MS" ->
                        new ResultType("TIMESTAMP", "TIMESTAMPTZ");
                    case "BLOB" -> new ResultType("BYTES", type);
                    case "VARCHAR", "UUID", "DATE", "JSON" -> TEXT;
                    default ->
                        type.matches("DECIMAL\\(\\d+, ?\\d+\\)") ? new ResultType("BIG_DECIMAL", "VARCHAR") : null;
                });
    }
}
