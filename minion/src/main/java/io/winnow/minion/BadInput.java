package io.winnow.minion;

import io.winnow.query.QueryException;
import io.winnow.segment.OutputTooLargeException;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import java.util.List;

/** A failure that one input is to blame for, so that only that segment is quarantined. */
final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final AttemptFailure.Kind kind;
    private final String segment;

    BadInput(AttemptFailure.Kind kind, Segment segment, String message, Throwable cause) {
        this(kind, segment.name(), message, cause);
    }

    /** @param input a segment's name or a file's URI */
    BadInput(AttemptFailure.Kind kind, String input, String message, Throwable cause) {
        super(message, cause);
        this.kind = kind;
        this.segment = input;
    }

    /** What any failure of an attempt means for the next. */
    static AttemptFailure classify(Throwable failure) {
        if (failure instanceof BadInput input) {
            return new AttemptFailure(input.kind, String.valueOf(input.getMessage()), List.of(input.segment));
        }
        boolean inWords = failure instanceof WinnowException
                || failure instanceof QueryException
                || failure instanceof InvalidSettingException;
        return AttemptFailure.of(kindOf(failure), inWords ? String.valueOf(failure.getMessage()) : failure.toString());
    }

    static AttemptFailure.Kind kindOf(Throwable failure) {
        if (failure instanceof BadInput input) {
            return input.kind;
        }
        if (failure instanceof WinnowException known) {
            return switch (known.code()) {
                case PLUGIN_FAULT -> AttemptFailure.Kind.FATAL;
                case NOT_READY, OUTCOME_UNKNOWN, CRC_MISMATCH, COMMIT_REFUSED -> AttemptFailure.Kind.TRANSIENT;
                default -> AttemptFailure.Kind.FAULT;
            };
        }
        boolean hopeless = failure instanceof OutputTooLargeException || failure instanceof InvalidSettingException;
        return hopeless ? AttemptFailure.Kind.FATAL : AttemptFailure.Kind.FAULT;
    }
}
