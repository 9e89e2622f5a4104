package io.winnow.query;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A query's columns, and which of them are strings that are fetched as their bytes. The driver makes each string by calls
 * from native code back into Java, and takes three times as long over one as over a BLOB.
 */
final class ResultShape {
    private final List<String> names;
    private final BitSet encoded = new BitSet();

    private ResultShape(List<String> names) {
        this.names = List.copyOf(names);
    }

    static ResultShape of(ResultSetMetaData columns) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            names.add(columns.getColumnLabel(column));
        }
        return new ResultShape(names);
    }

    static ResultShape withEncodedText(ResultSetMetaData columns) throws SQLException {
        ResultShape shape = of(columns);
        for (int column = 0; column < shape.names.size(); column++) {
            shape.encoded.set(column, columns.getColumnTypeName(column + 1).equals("VARCHAR"));
        }
        return shape;
    }

    List<String> names() {
        return names;
    }

    boolean encodesText() {
        return !encoded.isEmpty();
    }

    boolean isEncoded(int column) {
        return encoded.get(column);
    }

    /** The same rows in this shape. DuckDB keeps the order of a subquery through a projection. */
    String selectFrom(String select) {
        return IntStream.range(0, names.size())
                .mapToObj(column -> (isEncoded(column) ? "encode(#%s)" : "#%s").formatted(column + 1))
                .collect(Collectors.joining(", ", "SELECT ", " FROM query(" + SqlText.string(select) + ")"));
    }
}
