package io.winnow.cli.commands;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A schema or a table config with one field a line, as a person would write it. ASCII only, so that the terminal's copy
 * is the file's.
 */
final class DefinitionText {
    private DefinitionText() {}

    static String of(JsonNode definition) throws IOException {
        List<String> members = new ArrayList<>();
        for (Map.Entry<String, JsonNode> member : definition.properties()) {
            members.add("  \"" + member.getKey() + "\": " + valueOf(member.getValue()));
        }
        return "{\n" + String.join(",\n", members) + "\n}";
    }

    private static String valueOf(JsonNode value) throws IOException {
        if (value.has("transformConfigs")) {
            return "{\"transformConfigs\": " + valueOf(value.path("transformConfigs")) + "}";
        }
        if (!value.path(0).isObject()) {
            return oneLine(value);
        }
        List<String> items = new ArrayList<>();
        for (JsonNode item : value) {
            items.add("    " + oneLine(item));
        }
        return "[\n" + String.join(",\n", items) + "\n  ]";
    }

    private static String oneLine(JsonNode value) throws IOException {
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEntrySpacing(Separators.Spacing.AFTER)
                        .withArrayValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(null)
                .withArrayIndenter(null);
        return Json.MAPPER
                .writer(printer)
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(value);
    }
}
