package io.winnow.table.log;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.StoredFormat;
import io.winnow.table.state.LogState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Layout;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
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
        while (state.version() < pointer.version()) {
            String key = layout.winner(state.version() + 1);
            state = CommitFile.FORMAT.decode(readExpected(store, key), key).applyTo(state);
        }
        return new Loaded(state, manifestVersion);
    }

    /** A store that knows more than ZooKeeper means that ZooKeeper was rolled back: acting on it would lose commits. */
    public static void requireNotAhead(Pointer pointer, List<String> commitKeys, List<String> manifestKeys) {
        long newest = Stream.concat(commitKeys.stream(), manifestKeys.stream())
                .filter(key -> key.endsWith(".commit") || key.endsWith(".manifest"))
                .mapToLong(key -> Layout.versionOf(key).orElse(0))
                .max()
                .orElse(0);
        if (newest > pointer.version()) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE,
                    "The deep store has version %d of %s, and ZooKeeper only %d. Nothing is written or deleted until ZooKeeper's newest data is restored."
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
                byte[] content = readExpected(store, proposal);
                CommitFile.FORMAT.decode(content, proposal);
                store.putIfAbsent(winner, content);
            }
        }
    }

    private static LogState newestManifest(DeepStore store, Layout layout, List<String> keys) throws IOException {
        for (int index = keys.size() - 1; index >= 0; index--) {
            String key = keys.get(index);
            if (key.endsWith(".manifest")) {
                try {
                    return MANIFEST.decode(store.read(key), key);
                } catch (WinnowException damaged) {
                    LOG.warn("Replaying from before this manifest: {}", damaged.getMessage());
                }
            }
        }
        return LogState.empty(layout.logId());
    }

    private static byte[] readExpected(DeepStore store, String key) throws IOException {
        try {
            return store.read(key);
        } catch (NoSuchFileException e) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE,
                    key
                            + " is missing from the deep store. Check controller.data.dir, or restore the file from a backup.",
                    e);
        }
    }
}
