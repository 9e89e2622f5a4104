package io.winnow.server;

import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.wire.Feed;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.segment.Crc;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.SegmentValidity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One partition's segments on this server's disk, each checked against its CRC before its first use, and its footer before each. */
final class LocalCopies {
    private final PartitionId partition;
    private final Path folder;
    private final Sources sources;
    /** The CRC of each one's footer, which unlike a page has no checksum of its own. */
    private final Map<String, Long> checked = new HashMap<>();

    private final Map<String, Segment> dropped = new HashMap<>();
    private boolean mayHaveStrays;

    LocalCopies(PartitionId partition, Path root, Sources sources) {
        this.partition = partition;
        this.folder = root.resolve(HelixNames.partition(partition));
        this.sources = sources;
    }

    /** Where the copy is, if there is one. */
    static Path path(Path root, PartitionId partition, UUID segmentId) {
        return root.resolve(HelixNames.partition(partition)).resolve(segmentId + ".parquet");
    }

    Path path(Segment segment) {
        return folder.resolve(segment.id() + ".parquet");
    }

    Path fetch(Segment segment) throws IOException {
        Path file = path(segment);
        Long footer = checked.remove(segment.id());
        boolean sound =
                Files.exists(file) && (footer != null ? footer == Crc.ofFooter(file) : Crc.of(file) == segment.crc());
        if (!sound) {
            Files.createDirectories(folder);
            sources.download(partition, segment, file);
        }
        checked.put(segment.id(), sound && footer != null ? footer : Crc.ofFooter(file));
        return file;
    }

    /** After a failed read, a copy may have gone bad since it was checked. */
    void distrustAll() {
        checked.clear();
    }

    /** What is noted outlasts a feed that fails after its drop, since the next does not repeat that, and purged rows must go. */
    void noteUnused(Feed feed) {
        mayHaveStrays |= feed.restart();
        for (Step step : feed.steps()) {
            if (step instanceof Step.Dropped drop) {
                drop.segments().forEach(segment -> dropped.put(segment.id(), segment));
            }
        }
    }

    /**
     * Only a restart makes it list the folder, so that a drop costs its own size.
     *
     * @param live by name
     */
    void deleteUnused(Map<String, SegmentValidity> live) throws IOException {
        if (mayHaveStrays) {
            retain(live.values().stream().map(SegmentValidity::segment).toList());
            mayHaveStrays = false;
        }
        for (Segment segment : dropped.values()) {
            // A revert may have brought it back.
            SegmentValidity named = live.get(segment.name());
            if (named == null || !named.segment().id().equals(segment.id())) {
                checked.remove(segment.id());
                Files.deleteIfExists(path(segment));
            }
        }
        dropped.clear();
    }

    private void retain(Collection<Segment> live) throws IOException {
        checked.keySet().retainAll(live.stream().map(Segment::id).collect(Collectors.toSet()));
        Set<Path> wanted = live.stream().map(this::path).collect(Collectors.toSet());
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            for (Path file : files.filter(found -> !wanted.contains(found)).toList()) {
                Files.deleteIfExists(file);
            }
        }
    }
}
