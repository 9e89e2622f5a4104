package io.winnow.compact;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A hidden folder that becomes OUT in one rename. Closing it before then deletes it. */
final class Staging implements Closeable {
    private static final String MODE = "unix:mode";
    private static final int OWNER_MAY_DO_ALL = 0b111_000_000;

    private final Path out;
    private final Path home;
    private final Path root;
    private boolean published;

    Staging(Destination destination) throws IOException {
        this.out = destination.path();
        // Missing parents of OUT are made last, so that a failure leaves nothing.
        this.home = Destination.nearestExisting(requireNonNull(out.getParent()));
        this.root = Files.createDirectory(home.resolve(".winnow-compact-" + UUID.randomUUID()));
        // From the start, so that rows meant for a private OUT are never open to others.
        if (Files.isDirectory(out)) {
            setIfAllowed("unix:gid", Files.getAttribute(out, "unix:gid"));
            setIfAllowed(MODE, (int) Files.getAttribute(out, MODE) | OWNER_MAY_DO_ALL);
        }
    }

    private void setIfAllowed(String attribute, Object value) throws IOException {
        try {
            Files.setAttribute(root, attribute, value);
        } catch (FileSystemException notAllowed) {
            // Only root may give a folder away, and some file systems have no permissions to set.
        }
    }

    Path root() {
        return root;
    }

    /** The files must have been synced. */
    void publish() throws IOException {
        for (Path folder : walk(root)) {
            if (Files.isDirectory(folder)) {
                sync(folder);
            }
        }
        Files.createDirectories(requireNonNull(out.getParent()));
        if (Files.isDirectory(out)) {
            setIfAllowed("unix:uid", Files.getAttribute(out, "unix:uid"));
            setIfAllowed(MODE, Files.getAttribute(out, MODE));
        }
        Files.move(root, out, StandardCopyOption.ATOMIC_MOVE);
        published = true;
        for (Path folder = out.getParent(); folder != null && folder.startsWith(home); folder = folder.getParent()) {
            sync(folder);
        }
    }

    static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }

    static void deleteTree(Path folder) throws IOException {
        for (Path path : walk(folder)) {
            Files.delete(path);
        }
    }

    /** What a folder holds comes before the folder. */
    private static List<Path> walk(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted(Comparator.reverseOrder()).toList();
        }
    }

    @Override
    public void close() throws IOException {
        if (!published) {
            deleteTree(root);
        }
    }
}
