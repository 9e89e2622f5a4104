package io.winnow.table.commit;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.Layout;
import java.util.List;
import java.util.Map;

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

    /** @param claims as {@link Lineage#claims()} gives them */
    static void notBeingReplaced(Map<String, String> claims, String segment) {
        String entry = claims.get(segment);
        if (entry != null) {
            throw new WinnowException(
                    ErrorCode.IN_USE,
                    "Lineage entry %s is in progress and is to replace segment %s. End or revert that entry first."
                            .formatted(entry, segment));
        }
    }

    static void noRescalePending(TableState table) {
        PendingRescale pending = table.upkeep().rescale();
        if (pending != null) {
            throw new WinnowException(
                    ErrorCode.IN_USE,
                    "%s is being rescaled to %d partitions. Run %s until it is done, or with the present count to call it off."
                            .formatted(table.name(), pending.partitions(), pending.taskType()));
        }
    }

    static void dividedForRescale(TableState table, List<StoredSegment> added) {
        PendingRescale pending = table.upkeep().rescale();
        if (pending != null
                && added.stream()
                        .anyMatch(segment ->
                                pending.newPartition(segment.metadata()).isEmpty())) {
            throw refused(
                    "A rescale of " + table.name() + " was announced after the rows were staged", "Send them again");
        }
    }

    static WinnowException refused(String why, String nextStep) {
        return new WinnowException(ErrorCode.COMMIT_REFUSED, why + ". Nothing was committed. " + nextStep + ".");
    }

    static WinnowException refused(String why) {
        return new WinnowException(ErrorCode.COMMIT_REFUSED, why + ". Nothing was committed.");
    }
}
