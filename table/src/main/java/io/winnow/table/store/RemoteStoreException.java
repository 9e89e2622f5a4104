package io.winnow.table.store;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A store across the network failed or refused a request. That says nothing about the file, and may pass. */
public class RemoteStoreException extends IOException {
    private static final long serialVersionUID = 1L;

    /** @param message for users. It loses its last full stop, since callers put it into sentences of their own. */
    public RemoteStoreException(String message, @Nullable Throwable cause) {
        super(message.replaceFirst("\\.$", ""), cause);
    }
}
