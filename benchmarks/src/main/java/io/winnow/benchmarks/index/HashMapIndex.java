package io.winnow.benchmarks.index;

import io.winnow.spi.data.Column;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/** The peer: a HashMap that is sized in advance, with one put and one object of primitives for each key. */
final class HashMapIndex {
    private final Map<Object, Holder> holders;

    private record Holder(int segment, int docId, long time) {}

    private HashMapIndex(int keys) {
        holders = new HashMap<>(keys / 3 * 4 + 4);
    }

    static HashMapIndex fromFiles(KeyedPartition partition, Snapshot snapshot) throws IOException {
        HashMapIndex index = new HashMapIndex(partition.keys());
        Column column = partition.columns().get(0);
        for (SegmentValidity segment : snapshot.segments()) {
            int number = (int) segment.segment().sequence();
            SegmentKeys.scan(
                    partition,
                    segment,
                    (docId, keys, row, time) ->
                            index.holders.put(SegmentKeys.object(column, keys, row), new Holder(number, docId, time)));
        }
        return index;
    }

    /** Each String has its hash code already. */
    static HashMapIndex fromMemory(KeyedPartition partition, List<SegmentKeys> segments) {
        HashMapIndex index = new HashMapIndex(partition.keys());
        for (int number = 0; number < segments.size(); number++) {
            index.fill(number, segments.get(number));
        }
        return index;
    }

    private void fill(int number, SegmentKeys segment) {
        for (int row = 0; row < segment.docIds().length; row++) {
            holders.put(segment.objects()[row], new Holder(number, segment.docIds()[row], segment.times()[row]));
        }
    }

    int size() {
        return holders.size();
    }

    /** Every segment's valid rows once the probe is appended. */
    List<RoaringBitmap> validAfter(SegmentKeys probe, Snapshot snapshot) {
        List<RoaringBitmap> valid = new ArrayList<>();
        snapshot.segments().forEach(segment -> valid.add(segment.valid().clone()));
        RoaringBitmap winners = new RoaringBitmap();
        for (int docId : probe.docIds()) {
            Holder holder = holders.get(probe.objects()[docId]);
            if (holder == null) {
                winners.add(docId);
            } else if (probe.times()[docId] >= holder.time()) {
                winners.add(docId);
                valid.get(holder.segment()).remove(holder.docId());
            }
        }
        valid.add(winners);
        return valid;
    }
}
