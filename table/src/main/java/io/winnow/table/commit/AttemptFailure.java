package io.winnow.table.commit;

import io.winnow.table.secret.Secrets;
import io.winnow.table.state.SubtaskStatus;
import java.util.List;

/**
 * Why an attempt committed nothing.
 *
 * @param culprits the inputs at fault; empty if that is not known, and then all are quarantined
 */
public record AttemptFailure(Kind kind, String error, List<String> culprits) {
    private static final int MASKED_CHARACTERS = 8_000;

    public enum Kind {
        /** Something around the work failed: a minion, a server, the network. */
        TRANSIENT,
        TIMEOUT,
        /** The executor threw. It may do so again. */
        FAULT,
        /** An input is damaged, or the plugin broke its contract. Another attempt would end the same way. */
        FATAL
    }

    /** An executor's error may quote a secret and be of any length, and this one is sent, stored and logged. */
    public AttemptFailure {
        error = SubtaskStatus.shortened(maskedStart(error));
    }

    /** Masking is slow. The cut may part a secret from what marks it, so it must stay far past what a record keeps. */
    private static String maskedStart(String error) {
        if (error.length() <= MASKED_CHARACTERS) {
            return Secrets.mask(error);
        }
        String masked = Secrets.mask(error.substring(0, MASKED_CHARACTERS));
        return masked.length() > MASKED_CHARACTERS * 3 / 4 ? masked : Secrets.mask(error);
    }

    public static AttemptFailure of(Kind kind, String error) {
        return new AttemptFailure(kind, error, List.of());
    }
}
