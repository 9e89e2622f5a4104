package io.winnow.minion;

import io.winnow.table.state.SubtaskStatus;
import java.util.Optional;
import java.util.stream.Stream;

/** A failure's stack traces under shortened messages, for the log. An executor's message may hold a whole file. */
final class ShortTrace extends Exception {
    private static final long serialVersionUID = 1L;

    /** Causes may form a ring. */
    private static final int MAX_DEPTH = 8;

    private ShortTrace(Throwable failure, int depth) {
        super(SubtaskStatus.shortened(failure.toString()));
        setStackTrace(failure.getStackTrace());
        if (depth < MAX_DEPTH) {
            Optional.ofNullable(failure.getCause()).ifPresent(cause -> initCause(new ShortTrace(cause, depth + 1)));
            Stream.of(failure.getSuppressed())
                    .limit(MAX_DEPTH)
                    .forEach(other -> addSuppressed(new ShortTrace(other, MAX_DEPTH)));
        }
    }

    static Throwable of(Throwable failure) {
        return new ShortTrace(failure, 0);
    }
}
