package io.winnow.table.sweep;

import io.winnow.table.commit.Change;
import io.winnow.table.log.LogLoader;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.store.Layout;
import java.io.IOException;
import java.util.List;

/**
 * Cuts a log down to two manifests and the commit between them. The older manifest is what the loader falls back on,
 * and the commit is what the pointer names.
 */
public record ManifestCompaction(Sweeper sweeper) {
    private static final LogFiles COMPACT = new LogFiles(2, 1, 0);

    /** @param commitsToReplay those after the newest manifest, which a new leader must read */
    public record LogFiles(int manifests, int commitFiles, long commitsToReplay) {}

    /**
     * @param needed false if the log was compact already
     * @param manifestBytes the size of a manifest of {@code version}
     * @param droppedSegments those that a manifest still names, because their files are kept
     */
    public record Report(
            boolean dryRun,
            boolean needed,
            long version,
            LogFiles before,
            LogFiles after,
            long manifestBytes,
            int liveSegments,
            int droppedSegments) {}

    public Report dryRun(TableLog log) throws IOException {
        return report(log.state(), true, count(log), COMPACT);
    }

    public Report run(TableLog log) throws IOException {
        LogFiles before = count(log);
        if (!before.equals(COMPACT)) {
            log.writeManifest();
            log.commit((state, now) -> List.of(new Change.Sweep(state.floor(), List.of(), List.of(), List.of())));
            log.writeManifest();
            sweeper.sweepHistory(log);
        }
        return report(log.state(), false, before, count(log));
    }

    private LogFiles count(TableLog log) throws IOException {
        Layout layout = log.state().layout();
        return new LogFiles(
                count(layout.manifestFolder(), ".manifest"),
                count(layout.commitFolder(), ".commit"),
                log.commitsSinceManifest());
    }

    private int count(String folder, String suffix) throws IOException {
        return (int) sweeper.store().list(folder).stream()
                .filter(key -> key.endsWith(suffix))
                .count();
    }

    private static Report report(LogState state, boolean dryRun, LogFiles before, LogFiles after) {
        return new Report(
                dryRun,
                !before.equals(COMPACT),
                state.version(),
                before,
                after,
                LogLoader.MANIFEST.encode(state).length,
                state.tables().values().stream()
                        .mapToInt(table -> table.segments().size())
                        .sum(),
                state.retired().size());
    }
}
