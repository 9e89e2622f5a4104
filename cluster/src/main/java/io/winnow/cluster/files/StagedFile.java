package io.winnow.cluster.files;

import io.winnow.cluster.wire.Attempt;
import java.util.List;
import java.util.Map;

/**
 * A file's rows as a minion sends them. This is the first line of the body, and the segments' bytes follow in order.
 * They come in one request, so a controller holds nothing that a change of leader could lose.
 *
 * @param schemaMarks of the schema that they were staged under
 * @param partial whether they were staged as partial upserts, which get their defaults only after the merge
 */
public record StagedFile(
        Attempt attempt, Map<String, String> schemaMarks, boolean partial, long filteredRows, List<Part> segments) {
    public record Part(int partition, long rows, long bytes, long crc) {}
}
