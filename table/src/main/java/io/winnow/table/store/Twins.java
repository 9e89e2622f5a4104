package io.winnow.table.store;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.StoredFormat;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;

/** Files that nothing could rebuild, and that are therefore stored under two keys. */
public final class Twins {
    private static final String SUFFIX = "-copy";

    @FunctionalInterface
    public interface Source {
        byte[] read(String key) throws IOException;
    }

    private Twins() {}

    public static String copyOf(String key) {
        return key + SUFFIX;
    }

    /** The key itself, unless it is a copy's. */
    public static String originalOf(String key) {
        return key.endsWith(SUFFIX) ? key.substring(0, key.length() - SUFFIX.length()) : key;
    }

    /** The copy comes first, so that whoever sees the original can count on both. */
    public static void put(DeepStore store, String key, byte[] content) throws IOException {
        store.putAndReadBack(copyOf(key), content);
        store.putAndReadBack(key, content);
    }

    /** @throws WinnowException {@code DAMAGED_STORE} if neither is sound */
    public static <T> T read(Source source, String key, StoredFormat<T> format) throws IOException {
        try {
            return readOne(source, key, format);
        } catch (WinnowException damaged) {
            if (damaged.code() != ErrorCode.DAMAGED_STORE) {
                throw damaged;
            }
            return readIfSound(source, copyOf(key), format).orElseThrow(() -> damaged);
        }
    }

    /** Writes a bad one anew from the other, and returns its key. */
    public static Optional<String> repair(DeepStore store, String key, StoredFormat<?> format) throws IOException {
        boolean originalSound = readIfSound(store::read, key, format).isPresent();
        if (originalSound && readIfSound(store::read, copyOf(key), format).isPresent()) {
            return Optional.empty();
        }
        read(store::read, key, format);
        String bad = originalSound ? copyOf(key) : key;
        store.putAndReadBack(bad, store.read(originalSound ? key : copyOf(key)));
        return Optional.of(bad);
    }

    /** @throws WinnowException {@code DAMAGED_STORE} if it is damaged or missing */
    public static <T> T readOne(Source source, String key, StoredFormat<T> format) throws IOException {
        try {
            return format.decode(source.read(key), key);
        } catch (NoSuchFileException e) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE,
                    key
                            + " is missing from the deep store. Check controller.data.dir, or restore the file from a backup.",
                    e);
        }
    }

    /** A newer format is not damage, and is thrown. */
    public static <T> Optional<T> readIfSound(Source source, String key, StoredFormat<T> format) throws IOException {
        try {
            return Optional.of(readOne(source, key, format));
        } catch (WinnowException e) {
            if (e.code() != ErrorCode.DAMAGED_STORE) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
