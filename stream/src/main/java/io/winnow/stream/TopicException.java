package io.winnow.stream;

import org.jspecify.annotations.Nullable;

/** A broker did not do what was asked. */
public final class TopicException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Problem.Code code;

    public TopicException(Problem problem, @Nullable Throwable cause) {
        super(problem.message(), cause);
        this.code = problem.code();
    }

    public Problem problem() {
        return new Problem(code, String.valueOf(getMessage()));
    }
}
