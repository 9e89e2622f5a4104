package io.winnow.tasks.mergerollup.aggregate;

import org.jspecify.annotations.Nullable;

/** Takes one group's values in the order of their time before rounding, and holds a bounded amount of them. */
public interface Fold {
    /** @throws IllegalArgumentException if the value is not of the form that the aggregate reads */
    void add(Object value);

    /** @throws ArithmeticException if it does not fit its column */
    @Nullable
    Object result();
}
