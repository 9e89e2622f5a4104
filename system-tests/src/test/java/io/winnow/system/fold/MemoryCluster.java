package io.winnow.system.fold;

import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** What one log needs around it, for one thread: a deep store, its pointer, and a clock that moves when told to. */
final class MemoryCluster extends Clock implements DeepStore {
    static final String NAME = "events";

    final Pointers pointers = new OnePointer();

    private final NavigableMap<String, byte[]> files = new TreeMap<>();
    private Instant now = Instant.parse("2026-03-01T00:00:00Z");

    void advance(Duration time) {
        now = now.plus(time);
    }

    int fileCount() {
        return files.size();
    }

    int size(String key) {
        return files.get(key).length;
    }

    @Override
    public void put(String key, InputStream content) throws IOException {
        files.put(key, content.readAllBytes());
    }

    @Override
    public boolean putIfAbsent(String key, byte[] content) {
        return files.putIfAbsent(key, content) == null;
    }

    @Override
    public InputStream open(String key) throws IOException {
        if (!files.containsKey(key)) {
            throw new NoSuchFileException(key);
        }
        return new ByteArrayInputStream(files.get(key));
    }

    @Override
    public List<String> list(String folder) {
        return List.copyOf(
                files.subMap(folder + "/", folder + "/" + Character.MAX_VALUE).keySet());
    }

    @Override
    public List<String> folders() {
        return List.of(NAME);
    }

    @Override
    public void delete(String key) {
        files.remove(key);
    }

    @Override
    public URI uri(String key) {
        throw new UnsupportedOperationException();
    }

    @Override
    public LocalFile localFile(String key) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }

    private static final class OnePointer implements Pointers {
        private Pointer pointer = new Pointer(NAME, 0, null);

        @Override
        public List<String> names() {
            return List.of(NAME);
        }

        @Override
        public Optional<Pointer> read(String name) {
            return Optional.of(pointer);
        }

        @Override
        public boolean compareAndSet(String name, Pointer expected, Pointer next) {
            boolean wins = pointer.equals(expected);
            pointer = wins ? next : pointer;
            return wins;
        }
    }
}
