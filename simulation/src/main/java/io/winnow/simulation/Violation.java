package io.winnow.simulation;

import org.jspecify.annotations.Nullable;

/** A guarantee does not hold. */
final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Violation(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
