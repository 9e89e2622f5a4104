package io.winnow.segment.column;

import java.io.IOException;

/** Bytes that are read by position: a file, or a chunk in memory. */
public interface ByteSource {
    /** Fills the first {@code length} bytes of {@code target}. */
    void read(long position, byte[] target, int length) throws IOException;
}
