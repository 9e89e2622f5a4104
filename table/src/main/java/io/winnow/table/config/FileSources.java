package io.winnow.table.config;

import java.util.List;
import java.util.Map;

/** A table's {@code batchConfigMaps}. */
public record FileSources(List<Map<String, String>> maps) {
    public static final FileSources NONE = new FileSources(List.of());

    static FileSources parse(Section batch) {
        batch.ignore("rows are committed when they are sent", "batchConfigMaps");
        return NONE;
    }
}
