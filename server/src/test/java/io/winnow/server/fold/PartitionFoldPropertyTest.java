package io.winnow.server.fold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.winnow.server.fold.ModelPartition.Row;
import io.winnow.server.fold.ModelPartition.Source;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import io.winnow.table.validity.SparseSnapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.roaringbitmap.RoaringBitmap;

/** Random histories with ties, late rows, tombstones, stale bitmaps, faulty executors, purges, drops and restarts. */
class PartitionFoldPropertyTest {
    private static final int KEYS = 12;
    private static final int STEPS = 60;

    private ModelPartition model;
    private Random random;
    private List<Validity> results;
    /** Each segment's bitmap at every step since it was added. */
    private Map<String, List<RoaringBitmap>> bitmaps;

    private int payloads;
    /** Of the replica that restarts. */
    private long secret;

    @Property(tries = 2_500, seed = "20010101", shrinking = ShrinkingMode.OFF)
    void theFoldShowsWhatAPlainMapDoesAndReplicasAgree(@ForAll("seeds") long seed) throws IOException {
        random = new Random(seed);
        model = new ModelPartition(random.nextInt(5) == 0 ? 2 + random.nextInt(2) : 1);
        results = new ArrayList<>();
        bitmaps = new HashMap<>();
        // The two differ in their secrets and pages, and so in the order of their entries.
        StoredRows steadyFiles = model.filesUnder(~seed);
        secret = seed;
        PartitionFold steady = new PartitionFold(new KeyTable(0, 2), IndexMemory.unlimited());
        PartitionFold restarted = new PartitionFold(IndexMemory.unlimited());
        model.setTtl(randomTtl());
        for (int step = 0; step < STEPS; step++) {
            steady.apply(model.steps.get(step), steadyFiles);
            restarted.apply(model.steps.get(step), model.filesUnder(secret));
            Validity result = steady.validity();
            assertThat(model.rows(result, SegmentValidity::valid)).isEqualTo(List.copyOf(model.winners.values()));
            assertThat(model.rows(result, SegmentValidity::visible))
                    .isEqualTo(model.winners.values().stream()
                            .filter(row -> !row.delete())
                            .toList());
            assertThat(restarted.validity()).isEqualTo(result);
            result.segments().values().forEach(this::assertNoBitWasSetAgain);
            assertFindsTheHolder(restarted, random.nextInt(KEYS));
            results.add(result);
            if (random.nextInt(8) == 0) {
                restarted = restartFromAnEarlierSnapshot();
            }
            act(step, result);
        }
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    private void act(int time, Validity now) {
        List<SegmentValidity> live = new ArrayList<>(now.segments().values());
        Collections.shuffle(live, random);
        int choice = live.isEmpty() ? 0 : random.nextInt(20);
        if (choice < 9) {
            model.append(IntStream.rangeClosed(0, random.nextInt(6))
                    .mapToObj(index -> new Row(
                            random.nextInt(KEYS),
                            random.nextInt(model.comparisonColumns),
                            time / 3 - random.nextInt(8),
                            Map.of(),
                            random.nextInt(4) == 0,
                            payloads++))
                    .toList());
        } else if (choice < 15) {
            rewrite(live.subList(0, 1 + random.nextInt(Math.min(live.size(), 4))));
        } else if (choice < 19) {
            SegmentValidity dropped = live.stream()
                    .filter(segment -> choice == 18 || segment.valid().isEmpty())
                    .findFirst()
                    .orElse(null);
            if (dropped == null) {
                model.setTtl(randomTtl());
            } else {
                model.drop(dropped.segment().name(), dropped.valid());
            }
        } else {
            model.setTtl(randomTtl());
        }
    }

    private void rewrite(List<SegmentValidity> inputs) {
        int fault = random.nextInt(8);
        List<Source> copied = new ArrayList<>();
        List<Source> purged = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            Segment segment = inputs.get(input).segment();
            RoaringBitmap bitmap =
                    fault == 0 ? SegmentValidity.allValid(segment).valid() : staleBitmap(segment);
            for (int docId : bitmap) {
                Source source = new Source(input, docId);
                boolean struck = random.nextInt(3) == 0;
                if (fault == 1 && struck) {
                    purged.add(source);
                } else if (fault == 2 && struck) {
                    copied.addAll(List.of(source, source));
                } else if (fault != 3 || !struck) {
                    copied.add(source);
                }
            }
        }
        Collections.shuffle(copied, random);
        int cut = random.nextInt(copied.size() + 1);
        model.rewrite(
                inputs.stream().map(input -> input.segment().name()).toList(),
                Stream.of(copied.subList(0, cut), copied.subList(cut, copied.size()))
                        .filter(output -> !output.isEmpty())
                        .toList(),
                purged,
                source -> inputs.get(source.input()).valid().contains(source.docId()));
    }

    /** As any replica that has the segment might answer, however far behind it is. */
    private RoaringBitmap staleBitmap(Segment segment) {
        List<RoaringBitmap> answers = bitmaps.get(segment.name());
        return answers.get(random.nextInt(answers.size()));
    }

    private PartitionFold restartFromAnEarlierSnapshot() throws IOException {
        int taken = random.nextInt(results.size());
        Snapshot snapshot = results.get(taken).snapshot(ModelPartition.TABLE, 0, taken + 1);
        // The stored form costs more than the whole fold, so about one restart of each history goes through it.
        if (results.size() % 8 == 0) {
            snapshot = SparseSnapshot.FORMAT
                    .decode(SparseSnapshot.FORMAT.encode(SparseSnapshot.of(snapshot)), "test")
                    .over(snapshot.segments().stream()
                            .map(SegmentValidity::segment)
                            .toList())
                    .orElseThrow();
        }
        secret = random.nextLong();
        PartitionFold fold = PartitionFold.restore(snapshot, model.filesUnder(secret), IndexMemory.unlimited());
        for (Step step : model.steps.subList(taken + 1, results.size())) {
            fold.apply(step, model.filesUnder(secret));
        }
        return fold;
    }

    private void assertFindsTheHolder(PartitionFold fold, int key) {
        List<Row> found = new ArrayList<>();
        for (SegmentValidity held :
                fold.holdersOf(List.of(ModelPartition.digest(key, secret), ModelPartition.digest(KEYS, secret)))) {
            for (int docId : held.valid()) {
                Row row = model.row(held.segment().name(), docId);
                assertThat(held.tombstones().contains(docId)).isEqualTo(row.delete());
                found.add(row);
            }
        }
        assertThat(found).isEqualTo(Stream.ofNullable(model.winners.get(key)).toList());
    }

    private void assertNoBitWasSetAgain(SegmentValidity now) {
        List<RoaringBitmap> earlier = bitmaps.computeIfAbsent(now.segment().name(), name -> new ArrayList<>());
        if (!earlier.isEmpty() && !earlier.get(earlier.size() - 1).contains(now.valid())) {
            fail("%s went through %s to %s", now.segment().name(), earlier, now.valid());
        }
        earlier.add(now.valid());
    }

    private Long randomTtl() {
        return random.nextInt(3) == 0 ? null : Long.valueOf(1 + random.nextInt(6));
    }
}
