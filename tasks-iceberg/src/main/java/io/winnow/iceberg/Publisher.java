package io.winnow.iceberg;

import static java.util.Objects.requireNonNull;

import io.winnow.table.commit.Change;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Publication;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/** Writes Iceberg's files. They take effect only if the changes that it returns are committed. */
public record Publisher(DeepStore store) {
    static final int THREADS = 8;

    /** @param scratch an empty folder */
    public List<Change> publish(TableVersion version, PublishSettings settings, Path scratch, Instant now)
            throws IOException {
        LogState state = version.state();
        Locations locations = new Locations(store);
        String location = locations.ofTable(state);
        Schema schema = IcebergTypes.schema(state.tableSchema().columns(), settings.formatVersion());
        Publication published = state.publication();
        Optional<TableMetadata> continued = (published == null
                        ? Optional.<TableMetadata>empty()
                        : Optional.of(Draft.load(store, published)))
                .filter(table -> table.formatVersion() == settings.formatVersion()
                        && table.location().equals(location)
                        && IcebergTypes.canFollow(table, schema));
        Draft draft = new Draft(store, state, continued.orElseGet(() -> empty(schema, settings, location)));
        int lastId = Math.max(draft.current().lastColumnId(), schema.highestFieldId());
        draft.edit(table -> table.setCurrentSchema(schema, lastId));

        Snapshot snapshot = new NextSnapshot(draft, version, locations).commit(scratch);
        long snapshotId = snapshot.snapshotId();
        // A read as of the reported time must find this snapshot.
        Instant at = Instant.ofEpochMilli(Math.max(now.toEpochMilli(), snapshot.timestampMillis()));
        Publication.Kept added = new Publication.Kept(state.version(), snapshotId, at);
        draft.edit(table ->
                table.setRef(added.tag(), SnapshotRef.tagBuilder(snapshotId).build()));

        Optional<Publication> before = continued.map(table -> requireNonNull(published));
        List<Publication.Kept> kept = Stream.concat(
                        before.stream().flatMap(each -> each.kept().stream()), Stream.of(added))
                .toList();
        long keepMs = settings.retention().toMillis();
        long oldest = Publication.oldestToKeep(kept, keepMs, settings.maxSnapshots(), at);
        remove(draft, kept, oldest);
        Set<String> earlierFiles = before.map(Publication::currentFiles).orElse(Set.of());
        Set<String> files = Contents.of(draft).ownFiles().stream()
                .map(file -> Locations.keyOf(file, state.layout()))
                .collect(Collectors.toSet());
        Change update = new Change.AnnotatePublication(new Publication.Update(
                draft.save(),
                PublishPlanner.basis(state, settings, location),
                keepMs,
                added,
                oldest,
                without(files, earlierFiles),
                without(earlierFiles, files)));
        return published != null && before.isEmpty()
                ? List.of(new Change.AnnotatePublication(null), update)
                : List.of(update);
    }

    /** None if no snapshot's time is up. */
    public List<Change> expire(LogState state, Instant now) throws IOException {
        Publication published = state.publication();
        if (published == null) {
            return List.of();
        }
        long oldest = Publication.oldestToKeep(published.kept(), published.keepMs(), Integer.MAX_VALUE, now);
        if (oldest == published.kept().get(0).version()) {
            return List.of();
        }
        Draft draft = new Draft(store, state, Draft.load(store, published));
        remove(draft, published.kept(), oldest);
        return List.of(new Change.AnnotatePublication(new Publication.Update(
                draft.save(), published.basis(), published.keepMs(), null, oldest, List.of(), List.of())));
    }

    /** Iceberg's own way to create a table would give the columns new ids. */
    private static TableMetadata empty(Schema schema, PublishSettings settings, String location) {
        return TableMetadata.buildFromEmpty(settings.formatVersion())
                .assignUUID()
                .setLocation(location)
                .setCurrentSchema(schema, schema.highestFieldId())
                .setDefaultPartitionSpec(PartitionSpec.unpartitioned())
                .setDefaultSortOrder(SortOrder.unsorted())
                // The first keeps an engine's clean-up away from the segments.
                .setProperties(
                        Map.of(TableProperties.GC_ENABLED, "false", TableProperties.MANIFEST_MIN_MERGE_COUNT, "20"))
                .discardChanges()
                .build();
    }

    private static void remove(Draft draft, List<Publication.Kept> kept, long oldestVersion) {
        draft.edit(table -> table.removeSnapshots(kept.stream()
                .filter(each -> each.version() < oldestVersion)
                .map(Publication.Kept::snapshotId)
                .collect(Collectors.toSet())));
    }

    private static List<String> without(Set<String> all, Set<String> others) {
        return all.stream().filter(file -> !others.contains(file)).sorted().toList();
    }
}
