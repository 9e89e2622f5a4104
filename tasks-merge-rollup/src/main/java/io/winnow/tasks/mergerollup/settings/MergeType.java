package io.winnow.tasks.mergerollup.settings;

/** What becomes of the rows of one bucket. */
public enum MergeType {
    /** All stay. */
    CONCAT,
    /** Those that agree on every column but the metrics become one. */
    ROLLUP,
    /** Those that agree on every column become one. */
    DEDUP
}
