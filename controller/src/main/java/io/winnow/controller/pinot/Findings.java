package io.winnow.controller.pinot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.table.config.Parsed;
import java.util.List;
import java.util.stream.Stream;

/** What a validation has to say, which Pinot puts beside the fields of the thing validated. */
final class Findings {
    private Findings() {}

    static JsonNode addTo(ObjectNode answer, Parsed<?> parsed, List<String> moreWarnings) {
        answer.putObject("unrecognizedProperties").setAll(parsed.unrecognizedProperties());
        Stream.concat(parsed.warnings().stream(), moreWarnings.stream())
                .forEach(warning -> answer.withArrayProperty("warnings").add(warning));
        return answer;
    }
}
