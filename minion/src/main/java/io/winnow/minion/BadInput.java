package io.winnow.minion;

import io.winnow.table.commit.AttemptFailure;
import java.util.List;

/** A failure that one input is to blame for, so that only that input is quarantined. */
final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final AttemptFailure.Kind kind;
    private final String input;

    /** @param input a segment's name or a file's URI */
    BadInput(AttemptFailure.Kind kind, String input, String message, Throwable cause) {
        super(message, cause);
        this.kind = kind;
        this.input = input;
    }

    AttemptFailure failure() {
        return new AttemptFailure(kind, String.valueOf(getMessage()), List.of(input));
    }

    AttemptFailure.Kind kind() {
        return kind;
    }
}
