package io.winnow.controller.files;

import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Path;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Objects on S3, reached with the controller's own endpoint and credentials. */
record BucketFiles(S3Objects objects) implements FileStore {
    @Override
    public void list(String folder, Predicate<String> shut, Consumer<FoundFile> found) throws IOException {
        List<S3Objects.Entry> entries = objects.list(S3Path.parse(folder), InputFiles.MAX_LISTED + 1L);
        if (entries.isEmpty()) {
            entries = itself(S3Path.parse(folder));
        }
        if (entries.size() > InputFiles.MAX_LISTED) {
            throw InputFiles.tooMany(folder);
        }
        entries.stream()
                .map(BucketFiles::describe)
                .filter(file -> !shut.test(file.uri()))
                .forEach(found);
    }

    @Override
    public FoundFile find(String uri) throws IOException {
        return describe(objects.find(S3Path.parse(uri)));
    }

    @Override
    public InputStream open(String uri) throws IOException {
        return objects.open(S3Path.parse(uri));
    }

    /** As in Pinot, and as with a local path, the location may be that of one file. */
    private List<S3Objects.Entry> itself(S3Path path) throws IOException {
        try {
            return path.key().isEmpty() ? List.of() : List.of(objects.find(path));
        } catch (NoSuchFileException nothingYet) {
            return List.of();
        }
    }

    private static FoundFile describe(S3Objects.Entry entry) {
        return new FoundFile(
                entry.path().toString(),
                InputRoots.isPlain(entry.path()) ? FoundFile.Kind.FILE : FoundFile.Kind.UNREADABLE,
                entry.size(),
                entry.lastModified(),
                entry.etag().replace("\"", ""));
    }
}
