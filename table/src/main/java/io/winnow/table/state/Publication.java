package io.winnow.table.state;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Iceberg table that shows a log's tables. This record is its catalog entry.
 *
 * @param metadataFile its key in the deep store
 * @param basis a digest of all that the newest snapshot was made from
 * @param keepMs how long a snapshot stays once the next one is there
 * @param kept at least one, oldest first
 * @param files the manifests, delete files and earlier metadata files of those, each with the first version that no longer needs it
 */
public record Publication(String metadataFile, String basis, long keepMs, List<Kept> kept, Map<String, Long> files) {
    public static final String TASK_TYPE = "IcebergPublishTask";
    private static final long STILL_NEEDED = Long.MAX_VALUE;

    /** A version of the log, as an Iceberg snapshot. */
    public record Kept(long version, long snapshotId, Instant publishedAt) {
        public String tag() {
            return "v" + version;
        }
    }

    /**
     * @param added null if snapshots only expire
     * @param oldestVersion those before it expire
     * @param endedFiles those that the snapshot before needed, and the added one does not
     */
    public record Update(
            String metadataFile,
            String basis,
            long keepMs,
            @Nullable Kept added,
            long oldestVersion,
            List<String> addedFiles,
            List<String> endedFiles) {
        public Publication after(@Nullable Publication before) {
            List<Kept> kept = Stream.concat(
                            before == null ? Stream.empty() : before.kept.stream(), Stream.ofNullable(added))
                    .filter(each -> each.version >= oldestVersion)
                    .toList();
            Map<String, Long> files = new TreeMap<>(before == null ? Map.of() : before.files);
            addedFiles.forEach(file -> files.put(file, STILL_NEEDED));
            endedFiles.forEach(file -> files.put(file, kept.get(kept.size() - 1).version));
            if (before != null) {
                // An engine may open it by its location for as long as its newest snapshot is kept.
                files.put(before.metadataFile, before.newest().version + 1);
            }
            files.values().removeIf(until -> until <= oldestVersion);
            return new Publication(metadataFile, basis, keepMs, kept, files);
        }
    }

    public Publication {
        kept = List.copyOf(kept);
        files = Collections.unmodifiableMap(new TreeMap<>(files));
    }

    public Kept newest() {
        return kept.get(kept.size() - 1);
    }

    /** Those that the newest snapshot needs. */
    public Set<String> currentFiles() {
        return files.entrySet().stream()
                .filter(file -> file.getValue() == STILL_NEEDED)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    public List<String> allFiles() {
        return Stream.concat(Stream.of(metadataFile), files.keySet().stream()).toList();
    }

    /** @param until the first version that does not count */
    public boolean keepsAnyBetween(long from, long until) {
        return kept.stream().anyMatch(each -> from <= each.version && each.version < until);
    }

    /**
     * The version of the oldest of these that is to stay. Time counts from the publishing of the next, so that a reader
     * who has just begun on a snapshot gets all of it.
     */
    public static long oldestToKeep(List<Kept> kept, long keepMs, int most, Instant now) {
        int oldest = Math.max(0, kept.size() - most);
        while (oldest + 1 < kept.size()
                && !kept.get(oldest + 1).publishedAt.plusMillis(keepMs).isAfter(now)) {
            oldest++;
        }
        return kept.get(oldest).version;
    }
}
