package io.winnow.table.transform;

import org.jspecify.annotations.Nullable;

/** A row's value that a function cannot take. The message says what was expected. */
public final class UnfitValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String value;
    private transient @Nullable Expression call;
    private boolean allowsDefault = true;

    UnfitValueException(Object value, String expectation, @Nullable Throwable cause) {
        // A default may answer one of these for every row, so it costs no stack trace.
        super(expectation, cause, false, false);
        this.value = JsonTrees.text(value);
    }

    UnfitValueException(Object value, String expectation) {
        this(value, expectation, null);
    }

    /** The innermost call is the one to blame. */
    UnfitValueException within(Expression enclosing) {
        if (call == null) {
            call = enclosing;
        }
        return this;
    }

    /** For a value that has a meaning, which a default would replace without a word. */
    UnfitValueException despiteDefault() {
        allowsDefault = false;
        return this;
    }

    boolean allowsDefault() {
        return allowsDefault;
    }

    public String value() {
        return value;
    }

    /** Null if the expression is a bare column. */
    public @Nullable Expression call() {
        return call;
    }
}
