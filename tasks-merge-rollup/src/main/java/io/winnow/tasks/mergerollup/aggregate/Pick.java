package io.winnow.tasks.mergerollup.aggregate;

import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps one of the values. */
final class Pick implements Fold {
    private final BinaryOperator<Object> choose;
    private @Nullable Object kept;

    /** @param choose is given the earlier value, then the later one */
    Pick(BinaryOperator<Object> choose) {
        this.choose = choose;
    }

    @Override
    public void add(Object value) {
        kept = kept == null ? value : choose.apply(kept, value);
    }

    @Override
    public @Nullable Object result() {
        return kept;
    }
}
