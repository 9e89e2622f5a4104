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
        private final SkipRules rules;
        private final List<Entry> files = new ArrayList<>();
        private final List<Skipped> skipped = new ArrayList<>();
        private final List<String> unreadable = new ArrayList<>();

        Walk(CompactSettings settings, Path realOut) {
            this.in = settings.in();
            this.realOut = realOut;
            this.rules = new SkipRules(settings);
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
            Optional<Skipped.Reason> reason = entry.equals(in)
                    ? Optional.empty()
                    : rules.reasonToSkip(in.relativize(entry), Files.isDirectory(entry));
            reason.ifPresent(found -> skipped.add(new Skipped(in.relativize(entry), found)));
            return reason.isPresent();
        }
    }
}
