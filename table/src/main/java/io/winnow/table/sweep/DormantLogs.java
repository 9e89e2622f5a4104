package io.winnow.table.sweep;

import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Spares the deep store most listings of logs whose tables were deleted. Once a sweep has changed nothing in such a log,
 * only a commit or an upload that was already under way can give the next one work.
 */
public final class DormantLogs {
    static final int SKIPPED_SWEEPS = 20;

    private record Rest(long version, int skipped) {}

    private final Map<TableLog, Rest> resting = new WeakHashMap<>();

    /** Returns the number of files deleted. */
    public synchronized int sweepUnlessDormant(Sweeper sweeper, TableLog log) throws IOException {
        Rest rest = resting.remove(log);
        if (rest != null && rest.skipped() < SKIPPED_SWEEPS) {
            // Grace periods still run out.
            LogState state = log.commit(sweeper.planner().forget(log.oldestPinnedVersion(), List.of()))
                    .state();
            if (state.version() == rest.version()) {
                resting.put(log, new Rest(rest.version(), rest.skipped() + 1));
                return 0;
            }
        }
        LogState before = log.state();
        boolean unused = before.tables().isEmpty() && log.oldestPinnedVersion() >= before.version();
        int deleted = sweeper.sweep(log);
        if (unused && log.state().version() == before.version()) {
            resting.put(log, new Rest(before.version(), 0));
        }
        return deleted;
    }
}
