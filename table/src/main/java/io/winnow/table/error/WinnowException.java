package io.winnow.table.error;

import org.jspecify.annotations.Nullable;

/** A failure that users see. The message says what happened and what to do next. */
public final class WinnowException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    public WinnowException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public WinnowException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
