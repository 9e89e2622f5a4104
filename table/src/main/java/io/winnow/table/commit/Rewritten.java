package io.winnow.table.commit;

import io.winnow.table.state.TableRef;
import java.util.List;
import java.util.Map;

/** What a subtask made of its inputs. */
public sealed interface Rewritten {
    /**
     * Outputs of an upsert table.
     *
     * @param sourcesFile the key of the {@link io.winnow.table.validity.RowSources}
     */
    record Moved(List<StoredSegment> outputs, String sourcesFile) implements Rewritten {}

    /** Outputs of a table without keys. */
    record Replaced(List<StoredSegment> outputs) implements Rewritten {}

    /**
     * Outputs of a REALTIME table without keys, of which some belong to the OFFLINE table.
     *
     * @param offline the table whose partitioning {@code sent} follow
     */
    record Transferred(List<StoredSegment> kept, TableRef offline, List<StoredSegment> sent) implements Rewritten {}

    /** The inputs stay, and gain this metadata. */
    record Unchanged(Map<String, String> notes) implements Rewritten {}
}
