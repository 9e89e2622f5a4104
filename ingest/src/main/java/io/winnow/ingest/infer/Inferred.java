package io.winnow.ingest.infer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A schema and a table config that have loaded the sample.
 *
 * @param readOptions with which it was loaded, by their bare names
 * @param notes sentences on the other guesses
 */
public record Inferred(
        JsonNode schema,
        JsonNode table,
        Map<String, String> readOptions,
        long rows,
        List<Column> columns,
        List<String> notes) {
    /** @param type with [] if it is multi-value */
    public record Column(String name, String type, String why) {}

    /** With its reasons and notes passed through a function that writes options as the caller's users do. */
    public Inferred respelled(UnaryOperator<String> respell) {
        return new Inferred(
                schema,
                table,
                readOptions,
                rows,
                columns.stream()
                        .map(column -> new Column(column.name(), column.type(), respell.apply(column.why())))
                        .toList(),
                notes.stream().map(respell).toList());
    }
}
