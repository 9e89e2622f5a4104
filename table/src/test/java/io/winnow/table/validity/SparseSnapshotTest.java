package io.winnow.table.validity;

import static io.winnow.table.testing.Orders.REF;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.state.Segment;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

class SparseSnapshotTest {
    private final Random random = new Random(1);

    @Test
    void withItsSegmentsItGivesBackTheWholeSnapshot() {
        List<Segment> segments = segments(500);
        Snapshot whole = snapshot(segments.stream()
                .map(segment -> {
                    RoaringBitmap valid = someOf(RoaringBitmap.bitmapOfRange(0, segment.rows()));
                    return new SegmentValidity(segment, valid, someOf(valid));
                })
                .toList());

        byte[] stored = SparseSnapshot.FORMAT.encode(SparseSnapshot.of(whole));

        assertThat(SparseSnapshot.FORMAT.decode(stored, "it").over(segments)).contains(whole);
    }

    @Test
    void segmentsWhoseRowsAreAllVisibleTakeNoRoom() {
        Snapshot whole =
                snapshot(segments(500).stream().map(SegmentValidity::allValid).toList());

        assertThat(SparseSnapshot.FORMAT.encode(SparseSnapshot.of(whole))).hasSizeLessThan(300);
    }

    @Test
    void itIsNotTakenForASnapshotOfOtherSegments() {
        Segment first = segment("a", "first", 3, 7);
        Segment second = segment("b", "second", 3, 8);
        SparseSnapshot sparse =
                SparseSnapshot.of(snapshot(List.of(SegmentValidity.allValid(first), SegmentValidity.allValid(second))));

        assertThat(sparse.over(List.of(second, first))).isPresent();
        assertThat(List.of(
                        List.<Segment>of(),
                        List.of(first),
                        List.of(first, second, segment("c", "third", 3, 9)),
                        List.of(first, segment("c", "second", 3, 8)),
                        List.of(first, segment("b", "second", 3, 9)),
                        List.of(segment("a", "second", 3, 7), segment("b", "first", 3, 8))))
                .allSatisfy(others -> assertThat(sparse.over(others)).isEmpty());
    }

    private RoaringBitmap someOf(RoaringBitmap rows) {
        return RoaringBitmap.bitmapOf(
                rows.stream().filter(row -> random.nextBoolean()).toArray());
    }

    private List<Segment> segments(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> segment("id" + index, "s" + index, 1 + random.nextInt(4), random.nextInt()))
                .toList();
    }

    private static Snapshot snapshot(List<SegmentValidity> segments) {
        return new Snapshot(REF, 0, 9, null, null, segments);
    }

    private static Segment segment(String id, String name, int rows, long crc) {
        return new Segment(id, name, 0, 0, 0, rows, 1, crc, id, null, 1, Instant.EPOCH, Map.of());
    }
}
