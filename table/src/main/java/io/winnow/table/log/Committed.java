package io.winnow.table.log;

import io.winnow.table.commit.Change;
import io.winnow.table.state.LogState;
import java.util.List;

/**
 * The outcome of a decision that was not refused.
 *
 * @param state just after the commit; with no changes, the state that the decision saw
 */
public record Committed(LogState state, List<Change> changes) {}
