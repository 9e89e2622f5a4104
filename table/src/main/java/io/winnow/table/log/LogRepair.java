package io.winnow.table.log;

import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Layout;
import io.winnow.table.store.Twins;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads both copies of every commit and manifest that a load may need, and writes a bad one anew from the other. */
public record LogRepair(DeepStore store, Findings findings) {
    /** No sweep may run meanwhile. */
    public void run(Pointer pointer) throws IOException {
        Layout layout = new Layout(pointer.logId());
        List<String> manifestKeys = store.list(layout.manifestFolder());
        long base = Layout.baseVersion(manifestKeys);
        for (String key : LogLoader.manifestsAmong(manifestKeys)) {
            if (Layout.versionOf(key).orElse(0) >= base) {
                findings.check(() -> Twins.repair(store, key, LogLoader.MANIFEST));
            }
        }
        CommitFiles files = new CommitFiles(store, layout, store.list(layout.commitFolder()), pointer.proposal());
        findings.check(() -> {
            for (long version = base + 1; version <= pointer.version(); ) {
                files.repair(version).ifPresent(findings.repaired()::add);
                version += files.winner(version).commits().size();
            }
            return Optional.empty();
        });
    }
}
