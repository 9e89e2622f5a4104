package io.winnow.compact;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Everything under IN, in order of path: each entry is either to be read, or skipped for a reason. */
record Listing(List<Entry> files, List<Skipped> skipped) {
    /** @param path below IN */
    record Entry(Path path, long bytes, Instant modified) {}

    /** Follows symbolic links. {@code realOut} must not lie in any folder that is read. */
    static Listing of(CompactSettings settings, Path realOut) throws IOException {
        TableFormats.refuseTableAbove(settings.in().toRealPath());
        Walk walk = new Walk(settings, realOut);
        Files.walkFileTree(settings.in(), Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
        if (!walk.unreadable.isEmpty()) {
            throw Problems.unreadable(walk.unreadable.stream().sorted().toList());
        }
        return new Listing(
                walk.files.stream().sorted(Comparator.comparing(Entry::path)).toList(),
                walk.skipped.stream()
                        .sorted(Comparator.comparing(Skipped::path))
                        .toList());
    }

    private static final class Walk extends SimpleFileVisitor<Path> {
        private final Path in;
        private final Path realOut;
        private final List<Predicate<Path>> excludes;
        private final List<Entry> files = new ArrayList<>();
        private final List<Skipped> skipped = new ArrayList<>();
        private final List<String> unreadable = new ArrayList<>();

        Walk(CompactSettings settings, Path realOut) {
            this.in = settings.in();
            this.realOut = realOut;
            this.excludes = settings.excludes().stream()
                    .map(glob -> Exclusion.of(in, glob))
                    .toList();
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
            if (skip(folder)) {
                return FileVisitResult.SKIP_SUBTREE;
            }
            if (Files.isSymbolicLink(folder) && realOut.startsWith(folder.toRealPath())) {
                throw Problems.usage("OUT lies inside IN, through the link " + folder + ". Choose an OUT outside it.");
            }
            TableFormats.refuseTable(folder);
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (skip(file)) {
                return FileVisitResult.CONTINUE;
            }
            if (!attributes.isRegularFile()) {
                unreadable.add(
                        file + (attributes.isSymbolicLink() ? ": it is a broken link" : ": it is no regular file"));
            } else if (attributes.size() == 0) {
                skipped.add(new Skipped(in.relativize(file), Skipped.Reason.EMPTY));
            } else {
                files.add(new Entry(
                        in.relativize(file),
                        attributes.size(),
                        attributes.lastModifiedTime().toInstant()));
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
            if (skip(file)) {
                return FileVisitResult.CONTINUE;
            }
            if (!(failure instanceof FileSystemLoopException)) {
                throw failure;
            }
            unreadable.add(file + ": it links to a folder above itself");
            return FileVisitResult.CONTINUE;
        }

        private boolean skip(Path entry) {
            Optional<Skipped.Reason> reason = entry.equals(in) ? Optional.empty() : reasonToSkip(entry);
            reason.ifPresent(found -> skipped.add(new Skipped(in.relativize(entry), found)));
            return reason.isPresent();
        }

        private Optional<Skipped.Reason> reasonToSkip(Path entry) {
            Path name = entry.getFileName();
            String text = name.toString();
            if (text.equals("_SUCCESS") || (text.endsWith(".crc") && !Files.isDirectory(entry))) {
                return Optional.of(Skipped.Reason.MARKER);
            }
            // A partition column's name may start with an underscore.
            if (text.startsWith(".")
                    || (text.startsWith("_") && !(HiveLayout.isPartition(name) && Files.isDirectory(entry)))) {
                return Optional.of(Skipped.Reason.HIDDEN);
            }
            boolean excluded = excludes.stream().anyMatch(exclusion -> exclusion.test(in.relativize(entry)));
            return excluded ? Optional.of(Skipped.Reason.EXCLUDED) : Optional.empty();
        }
    }
}
