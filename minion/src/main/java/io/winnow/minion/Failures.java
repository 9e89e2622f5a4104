package io.winnow.minion;

import io.winnow.query.QueryException;
import io.winnow.segment.OutputTooLargeException;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.error.WinnowException;

/** What any failure of an attempt means for the next. */
final class Failures {
    private Failures() {}

    static AttemptFailure classify(Throwable failure) {
        if (failure instanceof BadInput input) {
            return input.failure();
        }
        boolean inWords = failure instanceof WinnowException
                || failure instanceof QueryException
                || failure instanceof InvalidSettingException;
        return AttemptFailure.of(kindOf(failure), inWords ? String.valueOf(failure.getMessage()) : failure.toString());
    }

    static AttemptFailure.Kind kindOf(Throwable failure) {
        if (failure instanceof BadInput input) {
            return input.kind();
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
