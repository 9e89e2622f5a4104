package io.winnow.table.validity;

import io.winnow.table.config.UpsertRules;
import io.winnow.table.json.StoredFormat;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A {@link Snapshot} as it is stored and sent: without what the log knows already. It holds no segment's record, and does
 * not name a segment whose rows are all visible.
 *
 * @param digest of the partition's segments at this version, so that it is never taken for a snapshot of others
 * @param empty the ids of the segments without a valid row, by name
 * @param valid the valid rows of the segments that have both valid and invalid ones, by name
 * @param tombstones of the segments that have any, by name
 */
public record SparseSnapshot(
        TableRef table,
        int partition,
        long version,
        @Nullable UpsertRules rules,
        @Nullable BigDecimal highWater,
        long digest,
        Map<String, String> empty,
        Map<String, RoaringBitmap> valid,
        Map<String, RoaringBitmap> tombstones) {
    public static final StoredFormat<SparseSnapshot> FORMAT = StoredFormat.gzipped("snapshot", 1, SparseSnapshot.class);

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    public SparseSnapshot {
        empty = Collections.unmodifiableMap(empty);
        valid = Collections.unmodifiableMap(valid);
        tombstones = Collections.unmodifiableMap(tombstones);
    }

    public static SparseSnapshot of(Snapshot snapshot) {
        long digest = 0;
        Map<String, String> empty = new LinkedHashMap<>();
        Map<String, RoaringBitmap> valid = new LinkedHashMap<>();
        Map<String, RoaringBitmap> tombstones = new LinkedHashMap<>();
        for (SegmentValidity validity : snapshot.segments()) {
            Segment segment = validity.segment();
            digest += hash(segment);
            if (validity.valid().isEmpty()) {
                empty.put(segment.name(), segment.id());
            } else if (validity.valid().getLongCardinality() != segment.rows()) {
                valid.put(segment.name(), validity.valid());
            }
            if (!validity.tombstones().isEmpty()) {
                tombstones.put(segment.name(), validity.tombstones());
            }
        }
        return new SparseSnapshot(
                snapshot.table(),
                snapshot.partition(),
                snapshot.version(),
                snapshot.rules(),
                snapshot.highWater(),
                digest,
                empty,
                valid,
                tombstones);
    }

    /** The whole snapshot, in the order of these segments. Empty unless they are the ones that it was taken of. */
    public Optional<Snapshot> over(Collection<Segment> segments) {
        if (segments.stream().mapToLong(SparseSnapshot::hash).sum() != digest) {
            return Optional.empty();
        }
        return Optional.of(new Snapshot(
                table,
                partition,
                version,
                rules,
                highWater,
                segments.stream().map(this::validity).toList()));
    }

    /** Whether both show the same rows of the same segments. */
    public boolean hasRowsOf(SparseSnapshot other) {
        return digest == other.digest
                && empty.equals(other.empty)
                && valid.equals(other.valid)
                && tombstones.equals(other.tombstones);
    }

    private SegmentValidity validity(Segment segment) {
        RoaringBitmap rows = empty.containsKey(segment.name()) ? new RoaringBitmap() : valid.get(segment.name());
        RoaringBitmap deleted = tombstones.get(segment.name());
        return new SegmentValidity(
                segment,
                rows == null ? RoaringBitmap.bitmapOfRange(0, segment.rows()) : rows,
                deleted == null ? new RoaringBitmap() : deleted);
    }

    /** Part of the stored format. */
    private static long hash(Segment segment) {
        return mix(mix(mix(segment.id().hashCode()) + segment.name().hashCode()) + segment.crc());
    }

    private static long mix(long value) {
        long product = value * GOLDEN_RATIO;
        return product ^ (product >>> Integer.SIZE);
    }
}
