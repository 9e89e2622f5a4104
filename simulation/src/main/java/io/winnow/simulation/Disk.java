package io.winnow.simulation;

import static java.util.Objects.requireNonNull;

import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/** The deep store's files. It remembers what damage has spoilt, as a backup would. */
final class Disk {
    final NavigableMap<String, byte[]> files = new TreeMap<>();
    final Map<String, byte[]> spoilt = new TreeMap<>();
    boolean full;
    final Set<String> everSpoilt = new HashSet<>();
    Consumer<String> beforeDelete = key -> {};

    private final World world;
    private final Path folder;
    private int copies;

    Disk(World world, Path folder) {
        this.world = world;
        this.folder = folder;
    }

    boolean isSound(String key) {
        return files.containsKey(key) && !spoilt.containsKey(key);
    }

    byte[] asWritten(String key) {
        return requireNonNull(spoilt.getOrDefault(key, files.get(key)), key);
    }

    /** Flips one bit, or loses the file. */
    void spoil(String key) {
        byte[] content = requireNonNull(files.remove(key));
        spoilt.put(key, content);
        everSpoilt.add(key);
        if (world.dice.chance(0.7)) {
            files.put(key, flipped(content));
        }
        world.fault("damaged file", key);
    }

    byte[] flipped(byte[] content) {
        byte[] bad = content.clone();
        bad[world.dice.between(0, bad.length - 1)] ^= (byte) (1 << world.dice.between(0, 7));
        return bad;
    }

    void write(String key, byte[] content) {
        files.put(key, content);
        spoilt.remove(key);
    }

    LocalFile copy(byte[] content) throws IOException {
        return LocalFile.copy(Files.write(folder.resolve("stored-" + copies++), content));
    }

    DeepStore seenBy(Actor actor) {
        return new View(actor);
    }

    private final class View implements DeepStore {
        private final Actor actor;

        View(Actor actor) {
            this.actor = actor;
        }

        @Override
        public void put(String key, InputStream content) throws IOException {
            byte[] bytes = content.readAllBytes();
            beforeWrite(key);
            write(key, bytes);
            point("after writing", key);
        }

        @Override
        public boolean putIfAbsent(String key, byte[] content) throws IOException {
            beforeWrite(key);
            boolean absent = !files.containsKey(key);
            if (absent) {
                write(key, content);
            }
            point("after writing", key);
            return absent;
        }

        private void beforeWrite(String key) throws IOException {
            point("before writing", key);
            if (full) {
                world.count("write to a full disk");
                throw new IOException("No space left on device");
            }
        }

        @Override
        public InputStream open(String key) throws IOException {
            point("before reading", key);
            byte[] content = files.get(key);
            if (content == null) {
                throw new NoSuchFileException(key);
            }
            return new ByteArrayInputStream(content);
        }

        @Override
        public long crc(String key) throws IOException {
            CRC32 crc = new CRC32();
            crc.update(read(key));
            return crc.getValue();
        }

        @Override
        public List<String> list(String prefix) throws IOException {
            point("before listing", prefix + "/");
            List<String> keys = List.copyOf(files.subMap(prefix + "/", prefix + "/" + Character.MAX_VALUE)
                    .keySet());
            point("after listing", prefix + "/");
            return keys;
        }

        @Override
        public List<String> folders() {
            return files.keySet().stream()
                    .map(key -> key.substring(0, key.indexOf('/')))
                    .distinct()
                    .toList();
        }

        @Override
        public void delete(String key) throws IOException {
            point("before deleting", key);
            beforeDelete.accept(key);
            files.remove(key);
            spoilt.remove(key);
        }

        @Override
        public URI uri(String key) {
            return URI.create("memory:/" + key);
        }

        @Override
        public LocalFile localFile(String key) throws IOException {
            return copy(read(key));
        }

        private void point(String when, String key) throws IOException {
            world.point(actor, when + " " + key, key.contains("/log/") || key.contains("/manifests/"));
        }
    }
}
