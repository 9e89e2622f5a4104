package io.winnow.server.fold;

import io.winnow.table.config.UpsertRules;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.RowSources;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** What the fold needs from stored files. */
public interface StoredRows {
    @FunctionalInterface
    interface Visitor {
        /** @param key equal for equal keys, and fit for a hash map */
        void visit(int docId, Object key, Comparable<?> comparison, boolean delete);
    }

    /** Visits the given rows, or with null all rows, in order. */
    void forEach(Segment segment, UpsertRules rules, @Nullable RoaringBitmap docIds, Visitor visitor)
            throws IOException;

    RowSources sources(Step.Moved move) throws IOException;
}
