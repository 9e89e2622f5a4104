package io.winnow.controller.rows;

import io.winnow.table.error.WinnowException;
import java.util.ArrayList;
import java.util.List;

/** The rows of a batch that were left out because the table could not take what they resolved to. */
public final class Unresolved {
    private static final int MAX_REASONS = 100;

    private final List<String> reasons = new ArrayList<>();
    private long rows;

    void add(WinnowException refusal) {
        if (rows++ < MAX_REASONS) {
            reasons.add(refusal.getMessage());
        }
    }

    public long rows() {
        return rows;
    }

    /** For the first hundred. Each names its row by key and comparison value. */
    public List<String> reasons() {
        return List.copyOf(reasons);
    }
}
