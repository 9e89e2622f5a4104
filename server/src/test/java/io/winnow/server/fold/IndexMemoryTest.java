package io.winnow.server.fold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.server.fold.ModelPartition.Row;
import io.winnow.server.fold.ModelPartition.Source;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

/** What an index takes, by its own count, with pages of their real size. */
class IndexMemoryTest {
    private static final int KEYS = 20_000;
    private static final int BYTES_PER_KEY = 56;

    private final ModelPartition model = new ModelPartition(1);
    private final StoredRows files = model.filesUnder(1);
    private final IndexMemory memory = new IndexMemory(KEYS * 80L, "the.limit");
    private final IndexMemory.Share share = memory.newShare();
    private final PartitionFold fold = new PartitionFold(share);
    private int applied;

    @Test
    void anIndexOfAFewKeysIsTiny() throws IOException {
        model.setTtl(null);
        append(0, 10, 1, false);
        assertThat(share.bytes()).isLessThan(700);
    }

    @Test
    void keysStayWithinTheirBytesAsTheyComeAndGo() throws IOException {
        model.setTtl(null);
        List<Segment> segments = new ArrayList<>();
        for (int keys = 1_000; keys <= KEYS; keys += 1_000) {
            segments.add(append(keys - 1_000, keys, 1, false));
            assertThat(share.bytes()).isBetween(keys * 32L, (long) keys * BYTES_PER_KEY);
        }
        int keys = KEYS;
        for (Segment segment : segments) {
            model.drop(segment.name(), new RoaringBitmap());
            catchUp();
            keys -= 1_000;
            assertThat(share.bytes()).isLessThan(200L + keys * BYTES_PER_KEY);
        }
    }

    @Test
    void aRestoredIndexOfManyPagesIsAsSmallAndHoldsEveryKey() throws IOException {
        model.setTtl(null);
        append(0, KEYS, 2, false);
        IndexMemory.Share second = IndexMemory.unlimited();
        PartitionFold restored =
                PartitionFold.restore(fold.validity().snapshot(ModelPartition.TABLE, 0, applied), files, second);
        assertThat(second.bytes()).isBetween(KEYS * 32L, (long) KEYS * BYTES_PER_KEY);

        int restoredAt = applied;
        append(0, KEYS / 2, 1, false);
        append(KEYS / 2, KEYS, 2, false);
        for (Step step : model.steps.subList(restoredAt, applied)) {
            restored.apply(step, files);
        }
        assertThat(model.rows(restored.validity(), SegmentValidity::valid))
                .isEqualTo(List.copyOf(model.winners.values()));
        assertThat(restored.validity()).isEqualTo(fold.validity());
    }

    @Test
    void aPurgeGivesMemoryBack() throws IOException {
        model.setTtl(null);
        Segment segment = append(0, KEYS, 1, false);
        List<Source> purged =
                IntStream.range(1_000, KEYS).mapToObj(row -> new Source(0, row)).toList();
        model.rewrite(List.of(segment.name()), List.of(), purged, source -> false);
        catchUp();
        assertThat(share.bytes()).isLessThan(1_000 * BYTES_PER_KEY);
    }

    @Test
    void tombstonesGiveMemoryBackWhenTheyAreReplacedOrExpire() throws IOException {
        model.setTtl(5L);
        append(0, 10_000, 1, true);
        assertThat(share.bytes()).isGreaterThan(10_000 * BYTES_PER_KEY);
        append(0, 9_000, 2, false);
        assertThat(share.bytes()).isLessThan(10_000 * 52);
        append(0, 9_000, 3, true);
        append(0, 1, 100, false);
        assertThat(share.bytes()).isLessThan(300);
        assertThat(model.rows(fold.validity(), SegmentValidity::valid)).hasSize(1);
    }

    @Test
    void anIndexPastTheLimitFailsAloneAndLoadsOnceThereIsRoom() throws IOException {
        model.setTtl(null);
        append(0, KEYS, 1, false);
        long taken = share.bytes();
        Snapshot snapshot = fold.validity().snapshot(ModelPartition.TABLE, 0, applied);
        IndexMemory.Share second = memory.newShare();

        assertThatThrownBy(() -> PartitionFold.restore(snapshot, files, second))
                .hasMessageContainingAll("limit of 1600000 bytes", "Raise the.limit");
        assertThatThrownBy(second::restart).hasMessageContaining("Raise the.limit");
        assertThat(second.bytes()).isZero();
        assertThat(share.bytes()).isEqualTo(taken);
        append(0, 10, 2, false);

        share.release();
        assertThatThrownBy(() -> append(0, 10, 3, false)).hasMessageContaining("has left this server");
        assertThat(share.bytes()).isZero();
        second.restart();
        assertThat(PartitionFold.restore(snapshot, files, second).validity().segments())
                .hasSize(1);
    }

    @Test
    void anAppendIsStoppedAtTheLimit() {
        model.setTtl(null);
        assertThatThrownBy(() -> append(0, KEYS * 2 + 1, 1, false)).hasMessageContaining("Raise the.limit");
    }

    private Segment append(int fromKey, int toKey, long comparison, boolean delete) throws IOException {
        Segment segment = model.append(IntStream.range(fromKey, toKey)
                .mapToObj(key -> new Row(key, 0, comparison, Map.of(), delete, key))
                .toList());
        catchUp();
        return segment;
    }

    private void catchUp() throws IOException {
        while (applied < model.steps.size()) {
            fold.apply(model.steps.get(applied++), files);
        }
    }
}
