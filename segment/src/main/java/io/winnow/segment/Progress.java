package io.winnow.segment;

import java.io.IOException;

/** Told how far a merge has come, on the merging thread. */
@FunctionalInterface
public interface Progress {
    /**
     * Throwing cancels the merge, which then leaves no output behind.
     *
     * @param fraction of the valid rows; it never falls, and ends at 1
     */
    void reached(double fraction) throws IOException;
}
