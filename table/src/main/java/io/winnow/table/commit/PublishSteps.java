package io.winnow.table.commit;

import io.winnow.table.state.LogState;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableState;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The commits that change what is published. Iceberg's files take effect by these alone. */
public final class PublishSteps {
    private PublishSteps() {}

    /**
     * @param seen the pinned state from which the files were written
     * @param changes to the publication; none if it was up to date
     */
    public static Decision complete(SubtaskRef ref, String token, LogState seen, List<Change> changes) {
        return (state, now) -> {
            SubtaskStatus status = ref.running(state, token);
            return Stream.concat(
                            update(seen, changes).decide(state, now).stream(),
                            Stream.of(ref.set(status.committed(List.of(), null, now))))
                    .toList();
        };
    }

    public static Decision update(LogState seen, List<Change> changes) {
        return (state, now) -> {
            if (!Objects.equals(state.publication(), seen.publication())) {
                throw Checks.refused("The Iceberg table was changed or withdrawn meanwhile");
            }
            if (state.floor() > seen.version()) {
                throw Checks.refused("Files of version " + seen.version() + " may have been swept");
            }
            seen.tables().forEach((type, earlier) -> {
                TableState table = state.tables().get(type);
                if (table == null || !table.continues(earlier)) {
                    throw Checks.refused("Table " + earlier.name() + " was deleted or redefined meanwhile");
                }
            });
            return changes;
        };
    }

    public static Decision withdraw() {
        return (state, now) -> state.publication() == null ? List.of() : List.of(new Change.AnnotatePublication(null));
    }
}
