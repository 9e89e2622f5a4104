package io.winnow.simulation;

import static java.util.Objects.requireNonNull;

import io.winnow.table.commit.Change;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Publication;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that kept Iceberg snapshots name, worked out apart from the sweeper's own account of them. */
final class PublishedFiles {
    private final Map<Long, LogState> versions = new HashMap<>();
    private final NavigableMap<Long, Set<String>> bySnapshot = new TreeMap<>();

    /** @param before the state that the change is applied to */
    void see(LogState before, Change change) {
        versions.put(before.version(), before);
        if (change instanceof Change.AnnotatePublication publication) {
            Publication.Update update = publication.update();
            if (update == null) {
                bySnapshot.clear();
                return;
            }
            long version = requireNonNull(update.added()).version();
            Set<String> files = new HashSet<>(update.addedFiles());
            files.add(update.metadataFile());
            requireNonNull(versions.get(version))
                    .tables()
                    .values()
                    .forEach(table -> table.segmentsInOrder().forEach(segment -> files.add(segment.file())));
            bySnapshot.put(version, files);
            bySnapshot.headMap(update.oldestVersion()).clear();
        }
    }

    Stream<String> all() {
        return bySnapshot.values().stream().flatMap(Set::stream);
    }
}
