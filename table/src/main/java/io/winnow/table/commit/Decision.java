package io.winnow.table.commit;

import io.winnow.table.state.LogState;
import java.time.Instant;
import java.util.List;

/** Decides a commit against the latest state. It runs inside the committer, so it must be quick and do no I/O. */
@FunctionalInterface
public interface Decision {
    /**
     * @return the changes, or none if there is nothing left to do
     * @throws io.winnow.table.error.WinnowException to refuse
     */
    List<Change> decide(LogState state, Instant now);
}
