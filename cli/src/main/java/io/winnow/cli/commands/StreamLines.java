package io.winnow.cli.commands;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cli.text.Text;
import java.util.ArrayList;
import java.util.List;

/** The {@code stream} of an answer, in words. A table without one has no lines. */
final class StreamLines {
    private StreamLines() {}

    static List<String> ofWrite(JsonNode stream) {
        return stream.isObject()
                ? List.of("Topic %s: %s"
                        .formatted(
                                stream.path("topic").asText(),
                                stream.path("message").asText()))
                : List.of();
    }

    static List<String> ofStatus(JsonNode stream) {
        List<String> lines = new ArrayList<>();
        if (stream.isObject()) {
            lines.add("  topic %s: %slag %s, %s"
                    .formatted(
                            stream.path("topic").asText(),
                            stream.path("paused").asBoolean() ? "paused, " : "",
                            stream.path("lag").isNumber() ? stream.path("lag").asText() : "unknown",
                            Text.count(stream.path("rejectedMessages").asLong(), "rejected message")));
            stream.path("problems")
                    .forEach(problem ->
                            lines.add("    " + problem.path("message").asText()));
        }
        return lines;
    }
}
