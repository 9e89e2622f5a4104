package io.winnow.tasks.layout.refresh;

/**
 * One way in which a segment is not as it should be.
 *
 * @param aspect the deciding setting, or {@code columns}
 */
record Difference(String aspect, String sentence) {
    /** An empty value is one that is not set. */
    static Difference of(String setting, String wanted, String actual) {
        return new Difference(
                setting,
                "%s is %s, and the segment has %s."
                        .formatted(setting, wanted.isEmpty() ? "not set" : wanted, actual.isEmpty() ? "none" : actual));
    }
}
