package io.winnow.controller.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.controller.stream.Opening;
import io.winnow.controller.task.Triggers;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pinot's answer to a write. */
public record Status(String status) {
    /** The answer to a write of a schema or a table. */
    public record OfDefinition(
            String status,
            Map<String, JsonNode> unrecognizedProperties,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Triggers.Described> schedules,
            @JsonInclude(JsonInclude.Include.NON_NULL) Opening.@Nullable Start stream) {}
}
