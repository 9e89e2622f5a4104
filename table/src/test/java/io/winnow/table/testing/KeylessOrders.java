package io.winnow.table.testing;

import static io.winnow.table.testing.Orders.REF;

import io.winnow.spi.data.TableType;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.CustomMap;
import io.winnow.table.commit.Decision;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.commit.ReplaceSteps;
import io.winnow.table.commit.RevertReplacement;
import io.winnow.table.commit.StoredSegment;
import io.winnow.table.commit.UploadSegment;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.sweep.SweepPlanner;
import io.winnow.table.sweep.Sweeper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests of lineage: a table without keys that has two segments and keeps rows for a year. */
public abstract class KeylessOrders {
    protected static final TableType TYPE = TableType.REALTIME;
    protected static final Duration GRACE = Duration.ofDays(7);
    protected static final ReplaceSteps STEPS = new ReplaceSteps(REF);

    protected Orders orders;
    protected Segment first;
    protected Segment second;

    @BeforeEach
    final void createTable(@TempDir Path folder) throws IOException {
        orders = new Orders(folder, """
                {"tableName": "orders", "tableType": "REALTIME", "segmentsConfig": {"retentionTimeUnit": "DAYS", "retentionTimeValue": "365"}}
                """);
        first = orders.append();
        second = orders.append();
    }

    protected final List<Change> commit(Decision decision) {
        return orders.log.commit(decision).changes();
    }

    protected final void commit(Change... changes) {
        commit((state, now) -> List.of(changes));
    }

    /** Uploads with the same number of rows have the same content. */
    protected final UploadSegment upload(
            String name, long rows, CustomMap custom, UploadSegment.Conditions conditions) {
        StoredSegment staged = orders.stage(rows);
        StoredSegment file = new StoredSegment(staged.id(), staged.file(), 0, rows, 1, rows, null, Map.of());
        return new UploadSegment(REF, name, file, custom, conditions, "refresh-" + rows);
    }

    protected final List<Change> upload(String name, long rows) {
        return commit(upload(name, rows, CustomMap.NONE, UploadSegment.Conditions.NONE));
    }

    protected final List<Change> start(String id, List<Segment> from, String... to) {
        return commit(STEPS.start(id, new ReplaceSteps.Request(Segment.names(from), List.of(to))));
    }

    protected final List<Change> end(String id, String... only) {
        return commit(STEPS.end(id, List.of(only), null));
    }

    protected final List<Change> revert(String id) {
        return commit(new RevertReplacement(REF, id, false));
    }

    /** Has a subtask merge the segments into one. */
    protected final LineageEntry merge(Segment... inputs) {
        long rows = Stream.of(inputs).mapToLong(Segment::rows).sum();
        commit(orders.rewrite(orders.start(orders.plan(inputs), "a"), "a", rows, Map.of()));
        return orders.table().lineageEntry(orders.log.state().commitId());
    }

    protected final Segment output(LineageEntry entry) {
        return live(entry.to().get(0));
    }

    protected final Segment live(String name) {
        return orders.table().segment(name).segment();
    }

    protected final List<String> names() {
        return Segment.names(orders.table().segmentsInOrder());
    }

    protected final void drop(Segment segment) {
        commit(DropSegments.onRequest(REF, List.of(segment.name()), null));
    }

    protected final void announceRescale(int partitions) {
        commit(new Change.AnnotateRescale(TYPE, Orders.rescale(partitions)));
    }

    /** Switches a table whose segments have all been divided. */
    protected final TableRef switchEpoch() {
        commit(new Change.Rescale(orders.table().config(), Map.of(), List.of()));
        return TableRef.of(orders.table());
    }

    /** Two snapshots empty the journal, and a second sweep takes what waited for the floor. */
    protected final void sweepAfter(Duration time) throws IOException {
        orders.clock.advance(time);
        orders.snapshot();
        orders.snapshot();
        Sweeper sweeper = new Sweeper(orders.store, orders.pointers, new SweepPlanner(GRACE));
        sweeper.sweep(orders.log);
        sweeper.sweep(orders.log);
    }

    protected final List<String> segmentFiles() throws IOException {
        return orders.store.list("orders-1/segments");
    }
}
