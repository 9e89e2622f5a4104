package io.winnow.compact;

import io.winnow.segment.DamagedSegmentException;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The failures that more than one step can meet, in words. */
final class Problems {
    private static final int MAX_NAMED = 20;

    private Problems() {}

    static WinnowException usage(String message) {
        return new WinnowException(ErrorCode.INVALID_REQUEST, message);
    }

    /** @param files each a path and what is wrong with it */
    static WinnowException unreadable(List<String> files) {
        String named = files.stream().limit(MAX_NAMED).collect(Collectors.joining("\n  ", "\n  ", "\n"));
        String more = files.size() > MAX_NAMED ? "  and " + (files.size() - MAX_NAMED) + " more\n" : "";
        return new WinnowException(
                ErrorCode.DAMAGED_STORE,
                "Nothing was written, because " + Words.count(files.size(), "file")
                        + " that may hold rows cannot be read:" + named + more
                        + "Repair or move each, or leave it out with --exclude, as in --exclude '*.csv'.");
    }

    static WinnowException damaged(DamagedSegmentException damage) {
        return unreadable(List.of(damage.file() + ": " + damage.problem()));
    }

    static WinnowException changed(Path input) {
        return new WinnowException(
                ErrorCode.IN_USE,
                input + " changed during the run, so nothing was written. Run again when its writer is done.");
    }
}
