package io.winnow.controller.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.winnow.cluster.OwnedFolder;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The controller's own file system. It follows no symbolic link. */
final class LocalFiles implements FileStore {
    @Override
    public void list(String folder, Predicate<String> shut, Consumer<FoundFile> found) throws IOException {
        Path top = pathOf(folder);
        Files.walkFileTree(top, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                // A role's folder holds copies of segments, which would be loaded again without end.
                return shut.test(InputRoots.uriOf(directory))
                                || (!directory.equals(top) && OwnedFolder.isOne(directory))
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                found.accept(describe(file, attributes));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (file.equals(top)) {
                    throw failure;
                }
                // A writer may rename its work while the listing runs.
                if (!(failure instanceof NoSuchFileException)) {
                    found.accept(
                            new FoundFile(InputRoots.uriOf(file), FoundFile.Kind.UNREADABLE, 0, Instant.EPOCH, ""));
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    @Override
    public FoundFile find(String uri) throws IOException {
        Path file = pathOf(uri);
        return describe(file, Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS));
    }

    @Override
    public InputStream open(String uri) throws IOException {
        return Files.newInputStream(pathOf(uri), NOFOLLOW_LINKS);
    }

    private static Path pathOf(String uri) {
        return Path.of(URI.create(uri));
    }

    private static FoundFile describe(Path file, BasicFileAttributes attributes) {
        FoundFile.Kind kind = attributes.isSymbolicLink()
                ? FoundFile.Kind.LINK
                : attributes.isRegularFile() && Files.isReadable(file)
                        ? FoundFile.Kind.FILE
                        : FoundFile.Kind.UNREADABLE;
        Instant modifiedAt = attributes.lastModifiedTime().toInstant();
        return new FoundFile(
                InputRoots.uriOf(file),
                kind,
                attributes.size(),
                modifiedAt,
                attributes.size() + "@" + modifiedAt.toEpochMilli());
    }
}
