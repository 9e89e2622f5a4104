package io.winnow.controller.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.cluster.files.FileJob;
import io.winnow.cluster.files.FilePaths;
import io.winnow.ingest.FileTypes;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Skip.Standing;
import io.winnow.spi.plan.Subtask;
import io.winnow.table.config.FileSources;
import io.winnow.table.state.LoadedFile;
import io.winnow.table.state.Quarantine;
import io.winnow.table.state.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Decides which listed files are loaded now, and why not the others. It reads nothing.
 *
 * @param claims the subtask that holds each file
 */
record FilePlanner(TableState table, Map<String, String> claims, int maxFiles, Duration minAge, Instant now) {
    static final int LISTED_PER_REASON = 100;
    static final String UNLISTED = "UNLISTED";
    static final String OVER_LIMIT = "OVER_LIMIT";

    /** A name below the folder that starts with a dot, or with an underscore and is no Hive folder; or a writer's ending. */
    private static final Pattern HIDDEN = Pattern.compile(
            "(?:^|/)(?:\\.|_(?![^/=]*+=[^/]*+/))|(?i:\\.(?:tmp|temp|part|partial|filepart|inprogress|crdownload|crc|_COPYING_)|_\\$folder\\$|~)$");

    record Listed(FileSource source, InputFiles.Listing listing) {}

    private record Entry(
            FoundFile file, FileSource source, @Nullable Skip unwanted) {}

    /**
     * Subtasks are in the order of their URIs. A file that several sources want goes by the first.
     *
     * @param unlisted why each of the other sources could not be listed
     */
    FileTasks.Planned plan(List<Listed> sources, Map<String, String> unlisted) {
        SortedMap<String, Entry> entries = new TreeMap<>();
        for (Listed listed : sources) {
            for (FoundFile file : listed.listing().files()) {
                entries.merge(
                        file.uri(),
                        new Entry(file, listed.source(), whyUnwanted(file, listed)),
                        (first, next) -> first.unwanted() != null && next.unwanted() == null ? next : first);
            }
        }
        List<Subtask> subtasks = new ArrayList<>();
        List<Skip> skipped = new ArrayList<>();
        Map<String, Long> counts = new TreeMap<>();
        unlisted.forEach((location, why) -> {
            skipped.add(new Skip(location, Standing.SKIPPED, UNLISTED, why, null));
            counts.merge(UNLISTED, 1L, Long::sum);
        });
        for (Entry entry : entries.values()) {
            Skip skip = entry.unwanted() == null ? whyNotNow(entry, subtasks.size()) : entry.unwanted();
            if (skip == null) {
                subtasks.add(job(entry).subtask());
            } else if (counts.merge(skip.code(), 1L, Long::sum) <= LISTED_PER_REASON) {
                skipped.add(skip);
            }
        }
        return new FileTasks.Planned(new Plan(subtasks, List.of(), skipped), counts);
    }

    private static @Nullable Skip whyUnwanted(FoundFile file, Listed listed) {
        String uri = file.uri();
        int top = Math.min(InputRoots.withSlash(listed.listing().folder()).length(), uri.length());
        if (HIDDEN.matcher(uri.substring(top)).find()) {
            return skipped(file, "HIDDEN", "Its name or its folder's is that of a hidden, marker or unfinished file.");
        }
        if (file.kind() == FoundFile.Kind.LINK) {
            return skipped(file, "SYMBOLIC_LINK", "Links below inputDirURI are not followed.");
        }
        if (listed.source().excluded().test(uri)) {
            return skipped(file, "EXCLUDED", "It matches excludeFileNamePattern.");
        }
        if (file.kind() == FoundFile.Kind.UNREADABLE) {
            return skipped(
                    file, "UNREADABLE", "The controller may not read it, it is not a plain file, or its key holds //.");
        }
        if (!listed.source().included().test(uri)) {
            return skipped(
                    file,
                    "NOT_INCLUDED",
                    "Its whole path does not match includeFileNamePattern. A glob needs ** to cross folders, as in glob:**/*.csv.");
        }
        if (listed.source().contentTypeOf(FilePaths.plain(uri)).isEmpty()) {
            return skipped(file, "UNKNOWN_FORMAT", "Set inputFormat, or end its name in " + FileTypes.ENDINGS + ".");
        }
        return null;
    }

    private @Nullable Skip whyNotNow(Entry entry, int taken) {
        FoundFile file = entry.file();
        Optional<LoadedFile> loaded =
                LoadedFile.in(table, file.uri()).filter(earlier -> !earlier.mayLoadAgain(file.stamp()));
        if (loaded.isPresent()) {
            long filtered = loaded.get().filteredRows();
            String rows = "It was loaded, and gave " + loaded.get().rows() + " rows."
                    + (filtered == 0 ? "" : " The table's filter left out " + filtered + ".");
            return loaded.get().stamp().equals(file.stamp())
                    ? new Skip(file.uri(), Standing.COMPACTED, "LOADED", rows, null)
                    : skipped(
                            file,
                            "CHANGED",
                            rows + " It has changed since, and is not read again. Put new rows in a new file.");
        }
        String holder = claims.get(file.uri());
        if (holder != null) {
            return new Skip(file.uri(), Standing.AWAITING, "CLAIMED", "Subtask " + holder + " is loading it.", null);
        }
        if (file.bytes() == 0) {
            return skipped(file, "EMPTY", "It has no bytes. It is loaded once it has some.");
        }
        Quarantine held =
                table.upkeep().control(FileSources.TASK_TYPE).quarantined().get(file.uri());
        if (held != null && held.holdsAt(now) && job(entry).fingerprint().equals(held.fingerprint())) {
            return new Skip(
                    file.uri(),
                    Standing.SKIPPED,
                    held.isDeadLetter() ? "DEAD_LETTER" : "QUARANTINED",
                    "It is tried again when it, the schema or the config changes, or on a replay. It failed with: "
                            + held.error(),
                    held.until());
        }
        if (!minAge.isZero() && Duration.between(file.modifiedAt(), now).compareTo(minAge) < 0) {
            return new Skip(
                    file.uri(),
                    Standing.AWAITING,
                    "TOO_YOUNG",
                    "It was written to within minFileAge.",
                    file.modifiedAt().plus(minAge));
        }
        return taken < maxFiles
                ? null
                : new Skip(
                        file.uri(),
                        Standing.AWAITING,
                        OVER_LIMIT,
                        "One run takes " + maxFiles + " files (tableMaxNumTasks).",
                        null);
    }

    private FileJob job(Entry entry) {
        FoundFile file = entry.file();
        String contentType =
                entry.source().contentTypeOf(FilePaths.plain(file.uri())).orElseThrow();
        Map<String, String> readerKeys = entry.source().readerKeys();
        CRC32 fingerprint = new CRC32();
        fingerprint.update(
                List.of(file.stamp(), contentType, readerKeys, table.upkeep().configuredAt())
                        .toString()
                        .getBytes(UTF_8));
        return new FileJob(
                file.uri(),
                file.bytes(),
                file.stamp(),
                contentType,
                readerKeys,
                Long.toHexString(fingerprint.getValue()));
    }

    private static Skip skipped(FoundFile file, String code, String reason) {
        return new Skip(file.uri(), Standing.SKIPPED, code, reason, null);
    }
}
