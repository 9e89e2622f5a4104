package io.winnow.table.sweep;

import io.winnow.table.log.LogLoader;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Deletes what {@link SweepPlanner} finds dead. Any failure stops it, and the next sweep starts afresh. */
public record Sweeper(DeepStore store, Pointers pointers, SweepPlanner planner) {
    /** Returns the number of files deleted. */
    public int sweep(TableLog log) throws IOException {
        List<String> dataFiles = new ArrayList<>();
        for (String folder : log.state().layout().dataFolders()) {
            dataFiles.addAll(store.list(folder));
        }
        int history = sweepHistory(log);
        List<String> strays = SweepPlanner.unreferenced(log.state(), dataFiles);
        LogState state =
                log.commit(planner.forget(log.oldestPinnedVersion(), strays)).state();
        return history + delete(SweepPlanner.deadDataFiles(state, dataFiles));
    }

    /** Commits and manifests alone. It fails if the store is ahead of ZooKeeper. */
    int sweepHistory(TableLog log) throws IOException {
        Layout layout = log.state().layout();
        List<String> commitFiles = store.list(layout.commitFolder());
        List<String> manifestFiles = store.list(layout.manifestFolder());
        // Read after the listing, so that commits made meanwhile cannot make the store look ahead.
        Pointer pointer = pointers.read(log.name())
                .orElseThrow(() -> new IOException("ZooKeeper has no pointer for " + log.name()));
        LogLoader.requireNotAhead(pointer, commitFiles, manifestFiles);
        return delete(SweepPlanner.deadLogFiles(log.state(), commitFiles, manifestFiles));
    }

    private int delete(List<String> dead) throws IOException {
        for (String file : dead) {
            store.delete(file);
        }
        return dead.size();
    }
}
