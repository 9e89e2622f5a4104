package io.winnow.table.commit;

import static io.winnow.table.testing.Orders.REF;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.TableType;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Lineage;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.sweep.SweepPlanner;
import io.winnow.table.testing.Orders;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random histories of a pair of tables without keys, held against a plain set of rows. */
class LineageModelTest {
    private static final TableType TYPE = TableType.REALTIME;
    private static final Duration GRACE = Duration.ofDays(2);

    @Property(tries = 150)
    void noRowIsLostOrDoubledAndLineageEmptiesInTheEnd(@ForAll long seed) {
        History history = new History(new Random(seed));
        for (int step = 0; step < 80; step++) {
            history.step();
            assertThat(history.visible()).containsExactlyInAnyOrderElementsOf(history.expected);
        }

        history.sweepAfter(GRACE);
        history.sweepAfter(GRACE);

        assertThat(history.state.tables().values())
                .allSatisfy(table -> assertThat(table.lineage()).isEqualTo(Lineage.NONE));
        assertThat(history.files.values().stream().flatMap(List::stream))
                .containsExactlyInAnyOrderElementsOf(history.expected);
    }

    private static final class History {
        private record Sent(String name, List<Integer> rows) {}

        /** What a client's swap did to the rows. A task's does nothing to them. */
        private record Edit(List<Integer> removed, List<Integer> added) {}

        final Map<String, List<Integer>> files = new HashMap<>();
        final Set<Integer> expected = new HashSet<>();
        LogState state = LogState.empty("orders-1");

        private final Random random;
        private final Map<String, Edit> edits = new HashMap<>();
        private final List<Sent> repeatable = new ArrayList<>();
        private final ReplaceSteps steps = new ReplaceSteps(REF);
        private Instant now = Instant.parse("2026-03-01T00:00:00Z");
        private int counter;

        History(Random random) {
            this.random = random;
            commit(
                    new Change.ConfigureSchema(Orders.SCHEMA),
                    new Change.ConfigureTable("t1", 0, Orders.config(Orders.KEYLESS)),
                    new Change.ConfigureTable("t2", 0, Orders.config(Orders.KEYLESS.replace("REALTIME", "OFFLINE"))));
        }

        void step() {
            TableState table = state.table(random.nextInt(4) == 0 ? TableType.OFFLINE : TYPE);
            try {
                switch (random.nextInt(16)) {
                    case 0, 1, 2 -> uploadAnew("u" + counter++);
                    case 3 -> some(state.table(TYPE).segments().keySet()).forEach(this::uploadAnew);
                    case 4 -> some(repeatable).forEach(this::upload);
                    case 5, 6, 7 -> rewrite(table);
                    case 8 -> start();
                    case 9 -> some(state.table(TYPE).lineage().inOrder()).forEach(this::finish);
                    case 10, 11, 12, 13 -> some(table.lineage().inOrder()).forEach(entry -> revert(table, entry));
                    case 14 -> drop(table);
                    default -> sweepAfter(Duration.ofHours(random.nextInt(30)));
                }
            } catch (WinnowException refused) {
                assertThat(refused.code().httpStatus()).as(refused.getMessage()).isEqualTo(409);
            }
        }

        List<Integer> visible() {
            return state.tables().values().stream()
                    .flatMap(table -> rows(table.segmentsInOrder()).stream())
                    .toList();
        }

        void sweepAfter(Duration time) {
            now = now.plus(time);
            commit(steps.revertAbandoned());
            for (TableType type : List.of(TYPE, TYPE, TableType.OFFLINE, TableType.OFFLINE)) {
                commit(new Change.AnnotateSnapshot(type, 0, new SnapshotRef(state.version(), "s", now), List.of()));
            }
            List<String> stored = List.copyOf(files.keySet());
            commit(new SweepPlanner(GRACE).forget(state.version(), SweepPlanner.unreferenced(state, stored)));
            SweepPlanner.deadDataFiles(state, stored).forEach(files::remove);
            repeatable.clear();
        }

        private void uploadAnew(String name) {
            Sent sent = new Sent(name, List.of(counter++, counter++));
            upload(sent);
            repeatable.add(sent);
        }

        private void upload(Sent sent) {
            TableState before = state.table(TYPE);
            Decision upload = new UploadSegment(
                    REF,
                    sent.name(),
                    store(sent.rows()),
                    CustomMap.NONE,
                    UploadSegment.Conditions.NONE,
                    "e" + counter++);
            for (Change change : commit(upload)) {
                if (change instanceof Change.Append) {
                    expected.addAll(sent.rows());
                } else if (change instanceof Change.Swap swap) {
                    edit(swap.entryId(), new Edit(rows(before.segmentsNamed(swap.inputs())), sent.rows()));
                }
            }
        }

        private void start() {
            List<String> from = some(state.table(TYPE).segments().keySet());
            commit(steps.restart("e" + counter++, new ReplaceSteps.Request(from, List.of("u" + counter++))));
        }

        private void finish(LineageEntry entry) {
            if (entry.state() == LineageEntry.State.IN_PROGRESS) {
                entry.to().forEach(this::uploadAnew);
                if (random.nextBoolean()) {
                    sweepAfter(Duration.ZERO);
                }
                TableState before = state.table(TYPE);
                commit(steps.end(entry.id(), List.of(), null));
                edit(
                        entry.id(),
                        new Edit(
                                rows(before.segmentsNamed(entry.from())),
                                rows(state.table(TYPE).segmentsNamed(entry.to()))));
            }
        }

        /** A merge, a purge of one row, or a move of some rows to the OFFLINE table. */
        private void rewrite(TableState table) {
            TableType type = table.name().type();
            List<String> inputs = some(table.segments().keySet());
            if (inputs.isEmpty() || table.lineage().claims().keySet().stream().anyMatch(inputs::contains)) {
                return;
            }
            List<Integer> rows = rows(table.segmentsNamed(inputs));
            int cut = 1 + random.nextInt(rows.size());
            List<Segment> first = output(rows.subList(0, cut), table);
            List<Segment> rest = output(rows.subList(cut, rows.size()), table);
            int kind = random.nextInt(8);
            if (kind == 0) {
                commit(new Change.Replace(type, "purge", inputs, rest, null), new Change.AnnotatePurge(type, true));
                rows.subList(0, cut).forEach(expected::remove);
            } else if (kind < 3 && type == TYPE) {
                commit(new Change.Transfer("move", inputs, rest, first));
            } else {
                commit(new Change.Replace(
                        type,
                        "merge",
                        inputs,
                        Stream.concat(first.stream(), rest.stream()).toList(),
                        null));
            }
        }

        private void revert(TableState table, LineageEntry entry) {
            commit(new RevertReplacement(TableRef.of(table), entry.id(), true));
            Edit edit = edits.remove(entry.id());
            if (edit != null) {
                edit.added().forEach(expected::remove);
                expected.addAll(edit.removed());
            }
        }

        private void drop(TableState table) {
            for (String name : some(table.segments().keySet())) {
                commit(DropSegments.onRequest(TableRef.of(table), List.of(name), null));
                rows(table.segmentsNamed(List.of(name))).forEach(expected::remove);
            }
        }

        private void edit(String entryId, Edit edit) {
            edits.put(entryId, edit);
            edit.removed().forEach(expected::remove);
            expected.addAll(edit.added());
        }

        private List<Segment> output(List<Integer> rows, TableState table) {
            return rows.isEmpty() ? List.of() : List.of(store(rows).named("m" + counter++, 0, table, state, now));
        }

        private StoredSegment store(List<Integer> rows) {
            String id = "f" + counter++;
            String file = state.layout().segment(state.version(), id);
            files.put(file, List.copyOf(rows));
            return new StoredSegment(id, file, 0, rows.size(), rows.get(0), rows.hashCode(), null, Map.of());
        }

        private List<Integer> rows(List<Segment> segments) {
            assertThat(segments).allMatch(segment -> files.containsKey(segment.file()), "has its file");
            return segments.stream()
                    .flatMap(segment -> files.get(segment.file()).stream())
                    .toList();
        }

        private <T> List<T> some(Collection<T> all) {
            List<T> shuffled = new ArrayList<>(all);
            Collections.shuffle(shuffled, random);
            return shuffled.subList(0, Math.min(shuffled.size(), 1 + random.nextInt(2)));
        }

        private void commit(Change... changes) {
            commit((seen, at) -> List.of(changes));
        }

        private List<Change> commit(Decision decision) {
            List<Change> changes = decision.decide(state, now);
            if (!changes.isEmpty()) {
                state = Commit.after(state, "c" + counter++, now, changes).applyTo(state);
            }
            return changes;
        }
    }
}
