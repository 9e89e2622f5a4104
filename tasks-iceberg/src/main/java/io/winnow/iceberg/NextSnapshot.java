package io.winnow.iceberg;

import io.winnow.segment.SegmentFooter;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.ColumnChange;
import io.winnow.spi.data.TableInfo;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import io.winnow.table.store.InParallel;
import io.winnow.table.validity.SegmentValidity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Snapshot;
import org.roaringbitmap.RoaringBitmap;

/** Adds one snapshot to a draft. It writes only the difference from the one before. */
final class NextSnapshot {
    private static final String RULES = "winnow.rules";

    private final Draft draft;
    private final TableVersion version;
    private final Locations locations;
    private final Contents before;
    private final List<DataFile> added = new ArrayList<>();
    private final List<Deletes.Hidden> hidden = new ArrayList<>();
    private final Set<String> shown = new HashSet<>();

    NextSnapshot(Draft draft, TableVersion version, Locations locations) throws IOException {
        this.draft = draft;
        this.version = version;
        this.locations = locations;
        this.before = Contents.of(draft);
    }

    Snapshot commit(Path scratch) throws IOException {
        LogState state = version.state();
        Snapshot parent = draft.current().currentSnapshot();
        String rules = PublishPlanner.rules(state);
        Map<String, DeleteFile> outdated = new HashMap<>(before.deletes());
        Map<String, DeleteFile> reusable =
                parent != null && rules.equals(parent.summary().get(RULES)) ? outdated : new HashMap<>();
        for (TableState table : state.tables().values()) {
            add(table, reusable);
        }
        RowDelta delta = draft.table().newRowDelta();
        if (parent != null) {
            delta.validateFromSnapshot(parent.snapshotId());
        }
        added.forEach(delta::addRows);
        before.data().values().stream()
                .filter(file -> !shown.contains(file.location()))
                .forEach(delta::removeRows);
        outdated.values().forEach(delta::removeDeletes);
        new Deletes(draft, scratch).write(hidden, version::checkpoint).forEach(delta::addDeletes);
        delta.set("winnow.version", Long.toString(state.version()))
                .set(RULES, rules)
                .commit();
        return draft.current().currentSnapshot();
    }

    /** @param reusable loses the deletes that stay */
    private void add(TableState table, Map<String, DeleteFile> reusable) throws IOException {
        List<SegmentValidity> segments = version.segmentsOf(table).stream()
                .filter(validity -> !validity.visible().isEmpty())
                .toList();
        requireReadable(table, segments);
        List<Column> columns = version.state().tableSchema().columns();
        Optional<Buckets> buckets =
                Buckets.of(table.config().partitioning(), version.state().tableSchema());
        PartitionSpec spec = Buckets.adopt(buckets, draft.table());
        PartitionSpec unpartitioned = draft.current().spec(0);
        List<DataFile> files = InParallel.map(segments, Publisher.THREADS, validity -> {
            Segment segment = validity.segment();
            String location = locations.of(segment.file());
            DataFile known = before.data().get(location);
            if (known != null) {
                return known;
            }
            version.checkpoint();
            SegmentFooter footer = version.footer(segment);
            boolean inBucket = buckets.filter(each -> each.holdsAllOf(footer)).isPresent();
            return SegmentEntries.of(segment, location, footer, columns, inBucket ? spec : unpartitioned);
        });
        for (int index = 0; index < files.size(); index++) {
            add(files.get(index), segments.get(index), reusable);
        }
    }

    private void add(DataFile file, SegmentValidity validity, Map<String, DeleteFile> reusable) {
        shown.add(file.location());
        if (!before.data().containsKey(file.location())) {
            added.add(file);
        }
        RoaringBitmap positions = RoaringBitmap.flip(validity.visible(), 0L, file.recordCount());
        DeleteFile earlier = reusable.get(file.location());
        if (earlier != null && earlier.recordCount() == positions.getLongCardinality()) {
            reusable.remove(file.location());
        } else if (!positions.isEmpty()) {
            hidden.add(new Deletes.Hidden(file, positions));
        }
    }

    /** A snapshot that engines would read otherwise than Winnow does is worse than an old one. */
    private void requireReadable(TableState table, List<SegmentValidity> segments) {
        TableInfo info = table.config().info(version.state().tableSchema());
        int format = draft.current().formatVersion();
        for (SegmentValidity validity : segments) {
            Segment segment = validity.segment();
            if (table.upkeep().damage().segments().containsKey(segment.id())) {
                throw new WinnowException(
                        ErrorCode.DAMAGED_STORE,
                        "Segment " + segment.name() + " is damaged. The table's status says what to do.");
            }
            info.changesSince(segment.info()).stream()
                    .filter(change -> change.kind() == ColumnChange.Kind.ADDED)
                    .flatMap(change -> info.column(change.column()).stream())
                    .filter(column -> !IcebergTypes.canStateInitialValue(column, format))
                    .forEach(column -> {
                        throw new WinnowException(
                                ErrorCode.UNSUPPORTED_SETTING,
                                "Segment %s is older than the column %s, whose default Iceberg's format %d cannot state. Run RefreshSegmentTask, which stores it."
                                        .formatted(segment.name(), column.name(), format));
                    });
        }
    }
}
