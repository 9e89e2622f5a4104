package io.winnow.segment.column;

import java.io.IOException;

/** Bytes that were read without an I/O error are not what a segment holds. */
public final class FormatException extends IOException {
    private static final long serialVersionUID = 1L;

    public FormatException(String message) {
        super(message);
    }

    public FormatException(String message, Throwable cause) {
        super(message + ": " + cause.getMessage(), cause);
    }
}
