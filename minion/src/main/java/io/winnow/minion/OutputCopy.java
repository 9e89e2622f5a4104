package io.winnow.minion;

import io.winnow.segment.SegmentFile;
import io.winnow.table.validity.RowSources;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Carries an output's row sources over to other files, which hold its rows in another order. */
final class OutputCopy implements Closeable {
    private final LocalOutput original;
    private final SourceSpool before;
    private final SourceSpool after;
    private long placed;

    OutputCopy(LocalOutput original, Path folder) throws IOException {
        this.original = original;
        this.before = new SourceSpool(folder);
        this.after = new SourceSpool(folder);
        RowSources.OfOutput sources = original.sources();
        if (sources != null) {
            sources.forEach(before);
        }
    }

    /** The next row of the copy is this one of the original. */
    void add(int docId) throws IOException {
        if (original.sources() != null) {
            before.lookUp(docId, after);
        }
    }

    /** @param files hold the rows that were added since the last call */
    List<LocalOutput> in(List<SegmentFile> files, int partition) {
        List<LocalOutput> copies = new ArrayList<>();
        for (SegmentFile file : files) {
            RowSources.OfOutput sources = original.sources() == null ? null : after.stretch(placed, file.rows());
            copies.add(new LocalOutput(file, partition, original.lot(), sources, original.metadata()));
            placed += file.rows();
        }
        return copies;
    }

    @Override
    public void close() throws IOException {
        try (before) {
            after.close();
        }
    }
}
