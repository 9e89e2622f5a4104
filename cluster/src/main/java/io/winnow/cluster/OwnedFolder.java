package io.winnow.cluster;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A folder that one role has to itself. The lock goes with the process, however that ends. */
public final class OwnedFolder implements Closeable {
    private static final String LOCK_FILE = "winnow.lock";

    private final Path path;
    private final FileChannel lock;

    private OwnedFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** @param setting what the user should change if the folder is taken */
    public static OwnedFolder claim(Path path, String setting) throws IOException {
        Path lockFile = Files.createDirectories(path).resolve(LOCK_FILE);
        FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw new WinnowException(
                    ErrorCode.IN_USE,
                    "Another Winnow process is using " + path + ". Stop it, or change " + setting + ".");
        }
        return new OwnedFolder(path, channel);
    }

    /** Whether a role has, or once had, this folder. */
    public static boolean isOne(Path folder) {
        return Files.exists(folder.resolve(LOCK_FILE));
    }

    public Path resolve(String child) {
        return path.resolve(child);
    }

    /** A subfolder, emptied of whatever a killed process left in it. */
    public Path emptied(String child) throws IOException {
        Scratch.delete(path.resolve(child));
        return Files.createDirectories(path.resolve(child));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
