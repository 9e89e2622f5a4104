package io.winnow.table.commit;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.Layout;
import java.util.List;

/** Conditions that several kinds of commit share. */
final class Checks {
    private Checks() {}

    static TableState sameTable(LogState state, TableRef ref) {
        return state.find(ref)
                .orElseThrow(() -> refused("Table " + ref.name() + " was deleted or redefined after this work began"));
    }

    static void aboveFloor(LogState state, String file) {
        if (Layout.versionOf(file).orElseThrow() < state.floor()) {
            throw refused(
                    "File " + file + " was begun before the sweep at version " + state.floor() + " and may be gone");
        }
    }

    /** Rule 3: rewrites do not overlap. */
    static void untouchedSince(long plannedAt, TableState table, List<String> inputs) {
        for (String input : inputs) {
            LiveSegment live = table.segments().get(input);
            if (live == null || live.segment().version() > plannedAt) {
                throw refused("Segment " + input + " was dropped after the task was planned");
            }
            if (live.rewrittenAt() > plannedAt) {
                throw refused("Segment " + input + " was rewritten after the task was planned");
            }
        }
    }

    static WinnowException refused(String why) {
        return new WinnowException(ErrorCode.COMMIT_REFUSED, why + ". Nothing was committed.");
    }
}
