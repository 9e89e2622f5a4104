package io.winnow.ingest.read;

import org.jspecify.annotations.Nullable;

/**
 * Stands in a row for a value that later rows may settle. None gets past {@link SettledRows}. Every value is tested for
 * being one, which costs far less for a class than for an interface.
 */
record Undecided(Decision decision) {
    interface Decision {
        @Nullable
        Object decide(boolean last);
    }

    /**
     * The value, or null while it is still open.
     *
     * @param last whether no more rows will be looked at
     * @throws BadValueException if it cannot be settled
     */
    @Nullable
    Object decide(boolean last) {
        return decision.decide(last);
    }
}
