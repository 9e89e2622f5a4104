package io.winnow.controller.integrity;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;

/** Reads files that the log names, so one that is missing counts as damage. It repairs nothing. */
public final class StoredFiles {
    private StoredFiles() {}

    /** Whether the segment's file is there, and has its CRC. */
    public static boolean isSound(DeepStore store, Segment segment) throws IOException {
        try {
            return store.crc(segment.file()) == segment.crc();
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    public static InputStream open(DeepStore store, String key) throws IOException {
        try {
            return store.open(key);
        } catch (NoSuchFileException e) {
            throw new WinnowException(ErrorCode.DAMAGED_STORE, key + " is missing from the deep store.", e);
        }
    }
}
