package io.winnow.table.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A stored file on this machine, for reading at random until this is closed. */
public final class LocalFile implements Closeable {
    private final Path path;
    private final boolean copy;

    private LocalFile(Path path, boolean copy) {
        this.path = path;
        this.copy = copy;
    }

    /** The stored file itself, which closing leaves alone. */
    public static LocalFile original(Path path) {
        return new LocalFile(path, false);
    }

    /** Closing deletes it. */
    public static LocalFile copy(Path path) {
        return new LocalFile(path, true);
    }

    public Path path() {
        return path;
    }

    public boolean isCopy() {
        return copy;
    }

    @Override
    public void close() throws IOException {
        if (copy) {
            Files.deleteIfExists(path);
        }
    }
}
