package io.winnow.compact;

import java.nio.file.Path;

/** A file or folder of IN that is not read, by its path below IN. */
public record Skipped(Path path, Reason reason) {
    public enum Reason {
        /** {@code _SUCCESS}, or a checksum file. */
        MARKER,
        HIDDEN,
        EMPTY,
        EXCLUDED
    }
}
