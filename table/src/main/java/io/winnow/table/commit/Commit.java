package io.winnow.table.commit;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import java.time.Instant;
import java.util.List;

/**
 * Changes that take effect together.
 *
 * @param parent the id of the commit before it, and empty for the first
 */
public record Commit(long version, String id, String parent, Instant at, List<Change> changes) {
    public Commit {
        changes = List.copyOf(changes);
    }

    public static Commit after(LogState state, String id, Instant at, List<Change> changes) {
        return new Commit(state.version() + 1, id, state.commitId(), at, changes);
    }

    public LogState applyTo(LogState state) {
        if (version != state.version() + 1 || !parent.equals(state.commitId())) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE,
                    "Commit %d of %s does not follow the stored version %d. Restore the folder from one backup."
                            .formatted(version, state.logId(), state.version()));
        }
        LogState next = state.advanced(id, at);
        for (Change change : changes) {
            next = change.applyTo(next);
        }
        return next;
    }
}
