package io.winnow.compact;

import java.util.List;

/** @param written what each folder of the plan became, in the plan's order */
public record Outcome(Plan plan, List<Totals> written) {
    public Totals totals() {
        return Totals.sum(written.stream());
    }
}
