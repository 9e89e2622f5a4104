package io.winnow.compact;

import static java.util.Objects.requireNonNull;

import io.winnow.s3.S3Failure;
import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Path;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** IN on S3. Planning gets copies that hold only the footers; a folder's files are whole only while it is compacted. */
final class S3Input {
    private static final int TRANSFERS = 8;

    private final S3Objects objects;
    private final S3Path folder;
    private final Path copies;
    /** By path below IN. */
    private final Map<Path, S3Objects.Entry> partial = new ConcurrentHashMap<>();

    S3Input(S3Objects objects, S3Path folder, Path copies) {
        this.objects = objects;
        this.folder = folder;
        this.copies = copies;
    }

    S3Path folder() {
        return folder;
    }

    Listing list(CompactSettings settings) throws IOException, InterruptedException {
        List<S3Objects.Entry> listed = objects.list(folder);
        refuseTableAbove();
        SkipRules rules = new SkipRules(settings);
        Map<Path, S3Objects.Entry> files = new TreeMap<>();
        Set<Skipped> skipped = new TreeSet<>(Comparator.comparing(Skipped::path));
        List<String> unreadable = new ArrayList<>();
        for (S3Objects.Entry object : listed) {
            String key = folder.relativize(object.path()).orElseThrow();
            try {
                // A name of dots alone is hidden, so no path that is kept leads out of the copies' folder.
                Path path = Path.of(key.replaceFirst("^/+", ""));
                Optional<Skipped> skip = skip(path, object.size(), rules);
                skip.ifPresent(skipped::add);
                if (skip.isEmpty() && files.put(path, object) != null) {
                    unreadable.add(object.path() + ": another key differs from it only in repeated slashes");
                }
            } catch (InvalidPathException e) {
                unreadable.add(object.path() + ": its key cannot be a file's name here; try a UTF-8 locale");
            }
        }
        files.forEach((path, object) -> {
            if (Stream.iterate(path.getParent(), above -> above != null, Path::getParent)
                    .anyMatch(files::containsKey)) {
                unreadable.add(object.path() + ": a folder in its key is also the key of a file");
            }
        });
        if (!unreadable.isEmpty()) {
            throw Problems.unreadable(unreadable);
        }
        return new Listing(
                Parallel.map(
                        List.copyOf(files.entrySet()), TRANSFERS, file -> copyFooter(file.getKey(), file.getValue())),
                List.copyOf(skipped));
    }

    /** Goes down the key as a walk of folders would, so that the same rules give the same result. */
    private Optional<Skipped> skip(Path path, long bytes, SkipRules rules) {
        int depth = path.getNameCount();
        for (int index = 0; index < depth; index++) {
            S3Path parent =
                    index == 0 ? folder : folder.resolve(path.subpath(0, index).toString());
            TableFormats.refuseTable(
                    parent.toString(), path.subpath(index, depth).toString());
            Path step = path.subpath(0, index + 1);
            Optional<Skipped.Reason> reason = rules.reasonToSkip(step, index < depth - 1);
            if (reason.isPresent()) {
                return Optional.of(new Skipped(step, reason.get()));
            }
        }
        return bytes == 0 ? Optional.of(new Skipped(path, Skipped.Reason.EMPTY)) : Optional.empty();
    }

    private void refuseTableAbove() throws IOException {
        for (S3Path part = folder; !part.key().isEmpty(); ) {
            int slash = part.key().lastIndexOf('/');
            if (!TableFormats.mayBePartOfTable(part.key().substring(slash + 1))) {
                return;
            }
            part = new S3Path(part.bucket(), part.key().substring(0, Math.max(slash, 0)));
            for (String log : TableFormats.LOG_FOLDERS) {
                for (S3Objects.Entry entry : childrenIfAllowed(part.resolve(log))) {
                    TableFormats.refuseTable(
                            part.toString(), part.relativize(entry.path()).orElseThrow());
                }
            }
        }
    }

    /** The user's rights may end at IN. */
    private List<S3Objects.Entry> childrenIfAllowed(S3Path outside) throws IOException {
        try {
            return objects.children(outside);
        } catch (S3Failure failure) {
            if (failure.isAccessDenied()) {
                return List.of();
            }
            throw failure;
        }
    }

    private Listing.Entry copyFooter(Path path, S3Objects.Entry object) throws IOException {
        Path copy = copies.resolve(path);
        Files.createDirectories(requireNonNull(copy.getParent()));
        if (!objects.copyFooter(object, copy)) {
            partial.put(path, object);
        }
        return new Listing.Entry(
                path, object.size(), Files.getLastModifiedTime(copy).toInstant());
    }

    /** A download fails if the object is no longer the one whose footer was planned with. */
    Closeable fetch(Plan.Folder planned) throws IOException {
        try {
            Parallel.map(planned.files(), TRANSFERS, file -> {
                Path copy = copies.resolve(file.path());
                S3Objects.Entry object = partial.get(file.path());
                if (object != null) {
                    try (InputStream content = objects.open(object)) {
                        Files.copy(content, copy, StandardCopyOption.REPLACE_EXISTING);
                    }
                    Files.setLastModifiedTime(copy, FileTime.from(file.modified()));
                }
                return copy;
            });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The compaction was stopped");
        }
        return () -> {
            for (InputFile file : planned.files()) {
                Files.delete(copies.resolve(file.path()));
            }
        };
    }
}
