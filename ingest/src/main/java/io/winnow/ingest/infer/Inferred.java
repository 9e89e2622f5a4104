package io.winnow.ingest.infer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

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
}
