package io.winnow.table.store;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Files under slash-separated keys. A write is whole or absent, and durable once it returns. */
public interface DeepStore {
    void put(String key, InputStream content) throws IOException;

    /** Returns false, and changes nothing, if the key is taken. */
    boolean putIfAbsent(String key, byte[] content) throws IOException;

    /** @throws java.nio.file.NoSuchFileException if there is no such key */
    InputStream open(String key) throws IOException;

    /** The keys directly under a folder, in order. An unfinished write may show as its key with a suffix. */
    List<String> list(String folder) throws IOException;

    /** The names of the folders at the top, in order. */
    List<String> folders() throws IOException;

    /** Deleting a missing key is not an error. Only the sweeper calls this. */
    void delete(String key) throws IOException;

    /** Where other programs can read the file. */
    URI uri(String key);

    /** For reading at random. A missing key is a {@code NoSuchFileException}, here or when the path is opened. */
    LocalFile localFile(String key) throws IOException;

    /** As {@link #localFile}, of a Parquet file, but whatever comes before the footer may read as zeros. */
    default LocalFile localFooter(String key) throws IOException {
        return localFile(key);
    }

    /** The CRC-32 of the stored bytes, all read now. */
    default long crc(String key) throws IOException {
        CRC32 crc = new CRC32();
        byte[] buffer = new byte[64 << 10];
        try (InputStream in = open(key)) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                crc.update(buffer, 0, read);
            }
        }
        return crc.getValue();
    }

    default void put(String key, byte[] content) throws IOException {
        put(key, new ByteArrayInputStream(content));
    }

    /** For a file on whose strength others will be deleted. */
    default void putAndReadBack(String key, byte[] content) throws IOException {
        put(key, content);
        if (!Arrays.equals(read(key), content)) {
            throw new IOException(key + " does not read back as it was written");
        }
    }

    default byte[] read(String key) throws IOException {
        try (InputStream in = open(key)) {
            return in.readAllBytes();
        }
    }
}
