package io.winnow.compact;

import io.winnow.segment.DamagedSegmentException;
import io.winnow.segment.Footers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** All that planning needs to know of IN. The files are in order of path. */
record Survey(
        List<InputFile> files, List<Skipped> skipped, Map<String, String> metadata, List<String> droppedMetadata) {
    /** Reads every footer, so that all unreadable files are named at once. */
    static Survey of(Path in, Listing listing, int threads) throws IOException, InterruptedException {
        Footers footers = new Footers();
        SharedMetadata metadata = new SharedMetadata();
        Queue<String> unreadable = new ConcurrentLinkedQueue<>();
        List<Optional<InputFile>> files = Parallel.map(listing.files(), threads, entry -> {
            try {
                Footers.Footer footer = footers.read(in.resolve(entry.path()));
                metadata.add(footer.metadata());
                return Optional.of(
                        new InputFile(entry.path(), entry.bytes(), entry.modified(), footer.rows(), footer.schema()));
            } catch (DamagedSegmentException e) {
                unreadable.add(e.file() + ": " + e.problem());
                return Optional.empty();
            }
        });
        if (!unreadable.isEmpty()) {
            throw Problems.unreadable(unreadable.stream().sorted().toList());
        }
        return new Survey(
                files.stream().map(Optional::orElseThrow).toList(),
                listing.skipped(),
                metadata.kept(),
                metadata.dropped());
    }
}
