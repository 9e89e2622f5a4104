package io.winnow.table.log;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.StoredFormat;
import io.winnow.table.state.LogState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Layout;
import io.winnow.table.store.Twins;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rebuilds a log's state from its newest sound manifest and the commits after it. */
public final class LogLoader {
    public static final StoredFormat<LogState> MANIFEST = StoredFormat.gzipped("manifest", 1, LogState.class);

    private static final Logger LOG = LoggerFactory.getLogger(LogLoader.class);

    record Loaded(LogState state, long manifestVersion) {}

    private LogLoader() {}

    static Loaded load(DeepStore store, Pointer pointer) throws IOException {
        Layout layout = new Layout(pointer.logId());
        List<String> winners = store.list(layout.commitFolder());
        List<String> manifests = store.list(layout.manifestFolder());
        requireNotAhead(pointer, winners, manifests);
        markWinner(store, pointer, winners);
        LogState state = newestManifest(store, layout, manifests);
        long manifestVersion = state.version();
        CommitFiles files = new CommitFiles(store, layout, winners, pointer.proposal());
        while (state.version() < pointer.version()) {
            state = files.winner(state.version() + 1).applyTo(state);
        }
        return new Loaded(state, manifestVersion);
    }

    /** The pointer that the store alone calls for. A commit with no mark was never acknowledged, and is left out. */
    static Pointer head(DeepStore store, String logId) throws IOException {
        Layout layout = new Layout(logId);
        List<String> commitKeys = store.list(layout.commitFolder());
        List<String> manifestKeys = store.list(layout.manifestFolder());
        CommitFiles files = new CommitFiles(store, layout, commitKeys, null);
        LogState state = newestManifest(store, layout, manifestKeys);
        long newest = newestVersion(commitKeys, manifestKeys);
        String proposal = null;
        while (state.version() < newest || files.tookEffect(state.version() + 1)) {
            CommitFile file = files.winner(state.version() + 1);
            state = file.applyTo(state);
            proposal = file.proposal(layout);
        }
        return new Pointer(logId, state.version(), proposal);
    }

    /** Those of which either copy is there, oldest first. */
    static List<String> manifestsAmong(List<String> keys) {
        return keys.stream()
                .map(Twins::originalOf)
                .filter(key -> key.endsWith(".manifest"))
                .distinct()
                .toList();
    }

    private static long newestVersion(List<String> commitKeys, List<String> manifestKeys) {
        return Stream.concat(
                        commitKeys.stream().filter(key -> key.endsWith(".commit")),
                        manifestsAmong(manifestKeys).stream())
                .mapToLong(key -> Layout.versionOf(key).orElse(0))
                .max()
                .orElse(0);
    }

    /** A store that knows more than ZooKeeper means that ZooKeeper was rolled back: acting on it would lose commits. */
    public static void requireNotAhead(Pointer pointer, List<String> commitKeys, List<String> manifestKeys) {
        long newest = newestVersion(commitKeys, manifestKeys);
        if (newest > pointer.version()) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE,
                    "The deep store has version %d of %s, and ZooKeeper only %d. Nothing is written or deleted until bin/winnow recover has moved the pointer on."
                            .formatted(newest, pointer.logId(), pointer.version()));
        }
    }

    /** The last committer may have stopped between moving the pointer and marking the winner. */
    private static void markWinner(DeepStore store, Pointer pointer, List<String> commitKeys) throws IOException {
        String proposal = pointer.proposal();
        if (proposal != null) {
            String winner = new Layout(pointer.logId())
                    .winner(Layout.versionOf(proposal).orElseThrow());
            if (!commitKeys.contains(winner)) {
                Twins.readOne(store::read, proposal, CommitFile.FORMAT);
                store.putIfAbsent(winner, store.read(proposal));
            }
        }
    }

    private static LogState newestManifest(DeepStore store, Layout layout, List<String> keys) throws IOException {
        List<String> manifests = manifestsAmong(keys);
        for (int index = manifests.size() - 1; index >= 0; index--) {
            try {
                return Twins.read(store::read, manifests.get(index), MANIFEST);
            } catch (WinnowException e) {
                if (e.code() != ErrorCode.DAMAGED_STORE) {
                    throw e;
                }
                LOG.warn("Replaying from before this manifest: {}", e.getMessage());
            }
        }
        return LogState.empty(layout.logId());
    }
}
