package io.winnow.table.log;

import io.winnow.table.commit.Commit;
import io.winnow.table.json.StoredFormat;
import io.winnow.table.state.LogState;
import io.winnow.table.store.Layout;
import java.util.List;

/** Consecutive commits that were stored at once. */
public record CommitFile(List<Commit> commits) {
    public static final StoredFormat<CommitFile> FORMAT = new StoredFormat<>("commits", 1, CommitFile.class);

    /** The key under which it was proposed. */
    public String proposal(Layout layout) {
        return layout.proposal(commits.get(0).version(), commits.get(0).id());
    }

    public LogState applyTo(LogState state) {
        LogState next = state;
        for (Commit commit : commits) {
            next = commit.applyTo(next);
        }
        return next;
    }
}
