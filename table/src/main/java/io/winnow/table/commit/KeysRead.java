package io.winnow.table.commit;

import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import java.util.List;
import java.util.Set;

/**
 * What an append's rows were resolved against: the rows that held their keys in these partitions at one version. The
 * log does not know keys, so a change to any key of a partition counts.
 */
public record KeysRead(TableRef table, Set<Integer> partitions, long version) {
    public KeysRead {
        partitions = Set.copyOf(partitions);
    }

    /** Whether each key is still held by the row that was read, or by a copy of it. */
    public boolean holdsIn(LogState state) {
        return state.find(table)
                .filter(current -> partitions.stream()
                        .allMatch(partition -> current.partition(partition).keysChangedAt() <= version))
                .isPresent();
    }

    /** The decision, refused unless this still holds. One that changes nothing, such as a repeat, needs no check. */
    public Decision guard(Decision append) {
        return (state, now) -> {
            List<Change> changes = append.decide(state, now);
            if (!changes.isEmpty() && !holdsIn(state)) {
                throw Checks.refused(
                        "Rows of " + table.name() + " were overwritten or removed after they were read at version "
                                + version,
                        "Send the new rows again");
            }
            return changes;
        };
    }
}
