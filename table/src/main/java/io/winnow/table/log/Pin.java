package io.winnow.table.log;

import io.winnow.table.state.LogState;
import java.util.function.Consumer;

/** One version of a log, whose files the sweeper spares, and from which a writer may begin, until this is closed. */
public final class Pin implements AutoCloseable {
    private final LogState state;
    private final Consumer<Pin> release;

    Pin(LogState state, Consumer<Pin> release) {
        this.state = state;
        this.release = release;
    }

    public LogState state() {
        return state;
    }

    @Override
    public void close() {
        release.accept(this);
    }
}
