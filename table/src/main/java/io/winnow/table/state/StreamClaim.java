package io.winnow.table.state;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a reader of a topic worked under. Its work counts only while all of it still holds.
 *
 * @param edit the version at which the schema or a config was last written
 */
public record StreamClaim(TableRef table, long edit, long generation) {
    /** Empty for a table that consumes no topic. */
    public static Optional<StreamClaim> of(LogState state, TableState table) {
        StreamState stream = table.upkeep().stream();
        if (stream == null || table.config().ingestion().stream() == null) {
            return Optional.empty();
        }
        List<ConfigEdit> edits = state.history();
        long edit = edits.isEmpty() ? 0 : edits.get(edits.size() - 1).version();
        return Optional.of(new StreamClaim(TableRef.of(table), edit, stream.generation()));
    }

    public boolean hasDefinitionsOf(@Nullable StreamClaim other) {
        return other != null && table.equals(other.table) && edit == other.edit;
    }
}
