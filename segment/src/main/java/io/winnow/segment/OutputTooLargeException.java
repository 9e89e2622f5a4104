package io.winnow.segment;

import java.io.IOException;

/** A file that holds a single row would already be larger than the limit. */
public final class OutputTooLargeException extends IOException {
    private static final long serialVersionUID = 1L;

    private final long neededBytes;

    public OutputTooLargeException(long neededBytes, long maxBytes) {
        super("A segment with one row takes " + neededBytes + " bytes, but the limit is " + maxBytes + " bytes");
        this.neededBytes = neededBytes;
    }

    public long neededBytes() {
        return neededBytes;
    }
}
