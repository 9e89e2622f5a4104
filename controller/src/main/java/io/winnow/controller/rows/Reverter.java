package io.winnow.controller.rows;

import io.winnow.table.commit.RevertReplacement;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Segment;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** Reverts a lineage entry once its inputs' files have proved sound. Nothing has read them since they were replaced. */
public record Reverter(DeepStore store) {
    public void revert(TableLog log, RevertReplacement revert) throws IOException {
        for (Segment input : revert.restores(log.state())) {
            if (!isSound(input)) {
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

    private boolean isSound(Segment segment) throws IOException {
        try {
            return store.crc(segment.file()) == segment.crc();
        } catch (NoSuchFileException e) {
            return false;
        }
    }
}
