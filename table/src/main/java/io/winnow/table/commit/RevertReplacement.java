package io.winnow.table.commit;

import static io.winnow.table.state.LineageEntry.State.COMPLETED;

import io.winnow.spi.data.TableType;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Undoes a lineage entry. Exactly its outputs go and exactly its inputs come back, so it needs all of both. A repeat
 * changes nothing.
 *
 * @param evenIfOpen whether an entry in progress may be given up
 */
public record RevertReplacement(TableRef ref, String id, boolean evenIfOpen) implements Decision {
    private static final String RELOAD = "Load the rows again from their source";

    /** The segments that would come back. It refuses as the commit would. */
    public Collection<Segment> restores(LogState state) {
        LineageEntry entry = checked(state);
        return entry.state() == COMPLETED ? entry.hidden().values() : List.of();
    }

    @Override
    public List<Change> decide(LogState state, Instant now) {
        return checked(state).state() == LineageEntry.State.REVERTED
                ? List.of()
                : List.of(new Change.Revert(ref.name().type(), id));
    }

    private LineageEntry checked(LogState state) {
        TableState table = Checks.sameTable(state, ref);
        LineageEntry entry = table.lineageEntry(id);
        if (entry.state() == COMPLETED) {
            checkReversible(state, table, entry);
        } else if (entry.state() == LineageEntry.State.IN_PROGRESS && !evenIfOpen) {
            throw new WinnowException(
                    ErrorCode.IN_USE,
                    "Lineage entry " + id + " is in progress. Add forceRevert=true to give it up, with its uploads.");
        }
        return entry;
    }

    /** What can never be mended comes first, so that nobody reverts a later entry in vain. */
    private void checkReversible(LogState state, TableState table, LineageEntry entry) {
        entry.hidden().values().forEach(input -> checkKept(state, table, input));
        checkNoPurge(table, entry);
        if (!entry.sent().isEmpty()) {
            TableState offline = state.tables().get(TableType.OFFLINE);
            if (offline == null) {
                throw Checks.refused("Its rows went to the OFFLINE table, which has been deleted", RELOAD);
            }
            checkNoPurge(offline, entry);
            checkOutputs(offline, entry, entry.sent());
        }
        checkOutputs(table, entry, entry.to());
        Checks.noRescalePending(table);
        Set<String> freed = Set.copyOf(entry.to());
        for (String name : entry.from()) {
            if (table.segments().containsKey(name) && !freed.contains(name)) {
                throw new WinnowException(
                        ErrorCode.ALREADY_EXISTS,
                        "A later segment has taken the name " + name + ". Delete or replace that one first.");
            }
        }
    }

    private static void checkKept(LogState state, TableState table, Segment input) {
        if (!state.retired().containsKey(input.file())) {
            throw Checks.refused(
                    "The file of segment " + input.name() + " is past its grace period and has been deleted", RELOAD);
        }
        if (input.epoch() != table.epoch()) {
            throw Checks.refused(
                    "The table has been rescaled since, so segment " + input.name() + " fits none of its partitions",
                    RELOAD);
        }
    }

    private static void checkNoPurge(TableState table, LineageEntry entry) {
        long purge = table.upkeep().purges().lastRun();
        if (purge >= entry.version()) {
            throw Checks.refused(
                    "A purge or a row filter ran on %s at version %d, and the inputs may hold rows that it was to remove"
                            .formatted(table.name(), purge),
                    RELOAD);
        }
    }

    private static void checkOutputs(TableState table, LineageEntry entry, List<String> names) {
        Map<String, String> claims = table.lineage().claims();
        for (String name : names) {
            if (!table.has(name, entry.version())) {
                throw whyGone(table, name, entry.version());
            }
            Checks.notBeingReplaced(claims, name);
        }
    }

    private static WinnowException whyGone(TableState table, String name, long version) {
        return table.lineage().in(COMPLETED).stream()
                .filter(later -> Optional.ofNullable(later.hidden().get(name))
                        .filter(input -> input.version() == version)
                        .isPresent())
                .findAny()
                .map(later -> Checks.refused(
                        "Its output " + name + " has been replaced in turn",
                        "Revert lineage entry " + later.id() + " of " + table.name() + " first"))
                .orElseGet(() -> Checks.refused(
                        "Its output " + name
                                + " has been dropped, by retention or on request, and those rows would come back",
                        RELOAD));
    }
}
