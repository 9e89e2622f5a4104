package io.winnow.benchmarks.index;

import io.winnow.segment.KeyHasher;
import io.winnow.server.fold.KeyedRows;
import io.winnow.server.fold.Ranking;
import io.winnow.server.fold.StoredRows;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.RowSources;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** Gives the fold a snapshot's rows with no file read. It still hashes each key, as a server does. */
final class KeysInMemory implements StoredRows {
    final List<SegmentKeys> segments = new ArrayList<>();

    int hashCodes;

    private final KeyedPartition partition;
    private final KeyHasher hasher = new KeyHasher(KeyHasher.Secret.random());

    KeysInMemory(KeyedPartition partition, Snapshot snapshot) throws IOException {
        this.partition = partition;
        for (SegmentValidity segment : snapshot.segments()) {
            segments.add(SegmentKeys.of(partition, segment));
        }
        // A String keeps its hash code, so this spares the HashMap that work.
        segments.forEach(keys -> hashCodes += Arrays.hashCode(keys.objects()));
    }

    @Override
    public void read(Segment segment, UpsertRules rules, RoaringBitmap docIds, Consumer<KeyedRows> batches)
            throws IOException {
        SegmentKeys keys = segment.sequence() < segments.size()
                ? segments.get((int) segment.sequence())
                : SegmentKeys.of(partition, SegmentValidity.allValid(segment));
        int count = keys.docIds().length;
        int width = keys.bytes().length / count;
        KeyedRows rows = new KeyedRows(Ranking.INTEGER, count);
        for (int index = 0; index < count; index++) {
            hasher.hash(keys.bytes(), index * width, (index + 1) * width);
            rows.add(keys.docIds()[index], hasher.high(), hasher.low(), keys.times()[index], null, false);
            if (rows.isFull() || index == count - 1) {
                batches.accept(rows);
                rows.clear();
            }
        }
    }

    @Override
    public RowSources sources(Step.Moved move) {
        return partition.sources(move);
    }
}
