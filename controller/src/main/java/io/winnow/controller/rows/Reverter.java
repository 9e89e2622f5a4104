package io.winnow.controller.rows;

import io.winnow.controller.integrity.StoredFiles;
import io.winnow.table.commit.RevertReplacement;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Segment;
import io.winnow.table.store.DeepStore;
import java.io.IOException;

/** Reverts a lineage entry once its inputs' files have proved sound. Nothing has read them since they were replaced. */
public record Reverter(DeepStore store) {
    public void revert(TableLog log, RevertReplacement revert) throws IOException {
        for (Segment input : revert.restores(log.state())) {
            if (!StoredFiles.isSound(store, input)) {
                // If the sweeper took it meanwhile, this says so.
                revert.restores(log.state());
                throw new WinnowException(
                        ErrorCode.DAMAGED_STORE,
                        "The file of segment %s is damaged or missing, so nothing was reverted. Restore %s from a backup."
                                .formatted(input.name(), input.file()));
            }
        }
        log.commit(revert);
    }
}
