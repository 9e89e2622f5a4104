package io.winnow.simulation;

import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.PublishSteps;
import io.winnow.table.log.Pin;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Publication;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Publishes by the product's commits, so that the sweeper has snapshots to spare. Empty files stand in for Iceberg's,
 * since its library has threads and a clock of its own, which no seed could replay.
 */
record Publications(Cluster cluster) {
    private static final long KEEP_MS = Duration.ofMinutes(20).toMillis();
    private static final int MOST_KEPT = 3;

    void publish() {
        cluster.onLeader("publish", "publishes", leading -> {
            try (Pin pin = leading.log().pin()) {
                LogState seen = pin.state();
                String metadata = seen.layout().iceberg(seen.version(), Ambient.newId() + ".metadata.json");
                String manifest = seen.layout().iceberg(seen.version(), Ambient.newId() + ".avro");
                leading.repairs.store().put(manifest, new byte[0]);
                leading.repairs.store().put(metadata, new byte[0]);
                leading.log().commit(PublishSteps.update(seen, List.of(next(seen, metadata, manifest))));
            }
        });
    }

    void withdraw() {
        cluster.onLeader(
                null, "withdraws what is published", leading -> leading.log().commit(PublishSteps.withdraw()));
    }

    private static Change next(LogState seen, String metadata, String manifest) {
        Optional<Publication> before = Optional.ofNullable(seen.publication());
        Publication.Kept added = new Publication.Kept(seen.version(), seen.version(), seen.committedAt());
        List<Publication.Kept> kept = Stream.concat(
                        before.stream().flatMap(each -> each.kept().stream()), Stream.of(added))
                .toList();
        return new Change.AnnotatePublication(new Publication.Update(
                metadata,
                "",
                KEEP_MS,
                added,
                Publication.oldestToKeep(kept, KEEP_MS, MOST_KEPT, seen.committedAt()),
                List.of(manifest),
                before.stream().flatMap(each -> each.currentFiles().stream()).toList()));
    }
}
