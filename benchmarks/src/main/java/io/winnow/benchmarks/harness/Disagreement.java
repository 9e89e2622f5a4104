package io.winnow.benchmarks.harness;

/** A contestant's output is wrong, so its time means nothing. */
public final class Disagreement extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Disagreement(String message) {
        super(message);
    }

    public static void requireEqual(String what, Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new Disagreement(what + ": expected " + expected + ", but found " + actual);
        }
    }
}
