package io.winnow.server.fold;

import io.winnow.table.config.UpsertRules;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.RowSources;
import java.io.IOException;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** What the fold needs from stored files. */
public interface StoredRows {
    /** Shows each of the given rows, in order. A batch holds only during the call that shows it. */
    void read(Segment segment, UpsertRules rules, RoaringBitmap docIds, Consumer<KeyedRows> batches) throws IOException;

    /** Whether the segment was abandoned, so that it cannot be read. */
    default boolean isLost(Segment segment) {
        return false;
    }

    RowSources sources(Step.Moved move) throws IOException;
}
