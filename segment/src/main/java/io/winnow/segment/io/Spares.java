package io.winnow.segment.io;

import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Working memory that is costly to make, kept between uses: at most one object for each core. Safe for many threads. */
public final class Spares<T> {
    private final BlockingDeque<T> kept =
            new LinkedBlockingDeque<>(Runtime.getRuntime().availableProcessors());
    private final Supplier<T> make;
    private final Consumer<T> discard;

    public Spares(Supplier<T> make, Consumer<T> discard) {
        this.make = make;
        this.discard = discard;
    }

    /** Never waits. */
    public T take() {
        T spare = kept.pollFirst();
        return spare == null ? make.get() : spare;
    }

    public void giveBack(T spare) {
        if (!kept.offerFirst(spare)) {
            discard.accept(spare);
        }
    }
}
