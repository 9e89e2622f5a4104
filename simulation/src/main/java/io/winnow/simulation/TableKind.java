package io.winnow.simulation;

/** The tables that a history runs on. All have the same columns, which docs/plugins.md lists. */
public enum TableKind {
    UPSERT,
    /** {@code amount} is incremented, and a null {@code note} keeps the one before. */
    PARTIAL_UPSERT,
    /** Every row must stay as it is. */
    KEYLESS,
    /** Also without keys, and with an OFFLINE table. Only the sum of {@code amount} by key and day must stay. */
    ROLLED_UP;

    boolean hasKeys() {
        return this == UPSERT || this == PARTIAL_UPSERT;
    }
}
