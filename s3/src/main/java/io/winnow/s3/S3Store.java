package io.winnow.s3;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Keys;
import io.winnow.table.store.LocalFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** A deep store below a prefix of a bucket. */
public final class S3Store implements DeepStore, Closeable {
    private static final String CHECKS = "checks";

    private final S3Objects objects;
    private final S3Path root;
    private final Path copies;

    private S3Store(S3Objects objects, S3Path root, Path copies) {
        this.objects = objects;
        this.root = root;
        this.copies = copies;
    }

    /**
     * Tries each kind of request once, so that what is wrong shows now and not at the first commit.
     *
     * @param copies an existing folder, for files while they are read at random
     */
    public static S3Store open(S3Path root, S3Settings settings, Path copies) throws IOException {
        S3Store store = new S3Store(new S3Objects(settings), root, copies);
        try {
            store.check();
            return store;
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
    }

    private void check() throws IOException {
        // Some stores make a bucket on the first write to it, which would turn a mistyped name into an empty store.
        list(CHECKS);
        String key = CHECKS + "/" + UUID.randomUUID();
        putIfAbsent(key, new byte[] {1});
        try (Closeable cleanUp = () -> delete(key)) {
            putIfAbsent(key, new byte[] {2});
            if (read(key)[0] != 1) {
                throw new WinnowException(
                        ErrorCode.INVALID_PROPERTY,
                        "The store at " + root + " ignores If-None-Match, so one commit could overwrite another."
                                + " Use a store, or a release of it, that has conditional writes.");
            }
        }
    }

    @Override
    public void put(String key, InputStream content) throws IOException {
        objects.put(resolve(key), content);
    }

    @Override
    public boolean putIfAbsent(String key, byte[] content) throws IOException {
        return objects.putIfAbsent(resolve(key), content);
    }

    @Override
    public InputStream open(String key) throws IOException {
        return objects.open(resolve(key));
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return objects.children(resolve(folder)).stream()
                .flatMap(entry -> root.relativize(entry.path()).stream())
                .filter(Keys::isKey)
                .toList();
    }

    @Override
    public List<String> folders() throws IOException {
        return objects.folders(root).stream().filter(Keys::isKey).toList();
    }

    @Override
    public void delete(String key) throws IOException {
        objects.delete(resolve(key));
    }

    @Override
    public URI uri(String key) {
        return resolve(key).uri();
    }

    @Override
    public LocalFile localFile(String key) throws IOException {
        return copy(target -> {
            try (InputStream content = open(key)) {
                Files.copy(content, target);
            }
        });
    }

    @Override
    public LocalFile localFooter(String key) throws IOException {
        return copy(target -> objects.copyFooter(objects.find(resolve(key)), target));
    }

    private interface Copier {
        void copyTo(Path target) throws IOException;
    }

    private LocalFile copy(Copier copier) throws IOException {
        LocalFile copy = LocalFile.copy(copies.resolve(UUID.randomUUID().toString()));
        try {
            copier.copyTo(copy.path());
            return copy;
        } catch (IOException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    private S3Path resolve(String key) {
        return root.resolve(Keys.require(key));
    }

    @Override
    public void close() {
        objects.close();
    }
}
