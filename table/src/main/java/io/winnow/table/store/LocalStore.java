package io.winnow.table.store;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A deep store in a folder, on a file system that has hard links and atomic renames. */
public final class LocalStore implements DeepStore {
    private final Path root;

    public LocalStore(Path root) throws IOException {
        this.root = root.toAbsolutePath().normalize();
        createDurably(this.root);
    }

    @Override
    public void put(String key, InputStream content) throws IOException {
        Path target = resolve(key);
        Path temporary = writeBeside(target, content);
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        sync(folderOf(target));
    }

    @Override
    public boolean putIfAbsent(String key, byte[] content) throws IOException {
        Path target = resolve(key);
        Path temporary = writeBeside(target, new ByteArrayInputStream(content));
        try {
            Files.createLink(target, temporary);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } finally {
            Files.deleteIfExists(temporary);
            sync(folderOf(target));
        }
    }

    @Override
    public InputStream open(String key) throws IOException {
        return Files.newInputStream(resolve(key));
    }

    @Override
    public List<String> list(String folder) throws IOException {
        try (Stream<Path> files = Files.list(resolve(folder))) {
            return files.map(file -> folder + "/" + file.getFileName())
                    .filter(Keys::isKey)
                    .sorted()
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    @Override
    public List<String> folders() throws IOException {
        try (Stream<Path> entries = Files.list(root)) {
            return entries.filter(Files::isDirectory)
                    .map(folder -> folder.getFileName().toString())
                    .filter(Keys::isKey)
                    .sorted()
                    .toList();
        }
    }

    @Override
    public void delete(String key) throws IOException {
        Files.deleteIfExists(resolve(key));
    }

    @Override
    public URI uri(String key) {
        return resolve(key).toUri();
    }

    @Override
    public LocalFile localFile(String key) {
        return LocalFile.original(resolve(key));
    }

    private Path resolve(String key) {
        return root.resolve(Keys.require(key));
    }

    private Path writeBeside(Path target, InputStream content) throws IOException {
        createDurably(folderOf(target));
        Path temporary = target.resolveSibling(target.getFileName() + "." + UUID.randomUUID() + ".tmp");
        try (FileChannel channel =
                FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            Transfer.copy(content, Channels.newOutputStream(channel));
            channel.force(true);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(temporary);
            throw e;
        }
        return temporary;
    }

    private synchronized void createDurably(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            createDurably(folderOf(folder));
            Files.createDirectories(folder);
            sync(folderOf(folder));
        }
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.getParent());
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }
}
