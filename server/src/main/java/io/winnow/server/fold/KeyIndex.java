package io.winnow.server.fold;

import io.winnow.table.validity.SegmentValidity;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** Which row holds each key. A row's bit is set exactly while it holds one. */
final class KeyIndex {
    private final Map<Object, Holder> holders = new HashMap<>();

    /** The tombstones that can expire, lowest comparison value first. */
    private final NavigableSet<Holder> tombstones =
            new TreeSet<>(Comparator.<Holder, Comparable<?>>comparing(holder -> holder.comparison, Comparisons::compare)
                    .thenComparingLong(holder -> holder.serial));

    private final Consumer<SegmentBits> onChange;
    private long nextSerial;

    private static final class Holder {
        final Object key;
        final Comparable<?> comparison;
        final boolean tombstone;
        final long serial;
        SegmentBits segment;
        int docId;

        Holder(Object key, Comparable<?> comparison, boolean tombstone, long serial, SegmentBits segment, int docId) {
            this.key = key;
            this.comparison = comparison;
            this.tombstone = tombstone;
            this.serial = serial;
            this.segment = segment;
            this.docId = docId;
        }
    }

    /** @param onChange told of each segment that loses a row */
    KeyIndex(Consumer<SegmentBits> onChange) {
        this.onChange = onChange;
    }

    /** A new row takes its key unless the holder's comparison value is greater. */
    void compete(SegmentBits segment, int docId, Object key, Comparable<?> comparison, boolean tombstone) {
        Holder holder = holders.get(key);
        if (holder != null) {
            if (Comparisons.compare(comparison, holder.comparison) < 0) {
                return;
            }
            release(holder);
        }
        Holder winner =
                new Holder(holder == null ? key : holder.key, comparison, tombstone, nextSerial++, segment, docId);
        holders.put(key, winner);
        segment.set(docId, tombstone);
        if (tombstone && Comparisons.hasMagnitude(comparison)) {
            tombstones.add(winner);
        }
    }

    /** Rule 1: a copy takes its key only if the key points exactly at its source. It never competes. */
    void move(
            SegmentBits source, int sourceDocId, SegmentBits target, int docId, Object key, Comparable<?> comparison) {
        Holder holder = holders.get(key);
        if (holder != null
                && holder.segment == source
                && holder.docId == sourceDocId
                && holder.comparison.equals(comparison)) {
            source.clear(sourceDocId);
            onChange.accept(source);
            holder.segment = target;
            holder.docId = docId;
            target.set(docId, holder.tombstone);
        }
    }

    /** The rows that hold these keys, as the only valid rows of their segments. */
    List<SegmentValidity> holdersOf(Collection<Object> keys) {
        Map<SegmentBits, SegmentBits> held = new LinkedHashMap<>();
        for (Object key : keys) {
            Holder holder = holders.get(key);
            if (holder != null) {
                held.computeIfAbsent(holder.segment, SegmentBits::withoutRows).set(holder.docId, holder.tombstone);
            }
        }
        return held.values().stream().map(SegmentBits::freeze).toList();
    }

    /** Forgets the keys that the given rows hold. It visits every key. */
    void forget(Map<SegmentBits, RoaringBitmap> rows) {
        if (rows.isEmpty()) {
            return;
        }
        for (Iterator<Holder> all = holders.values().iterator(); all.hasNext(); ) {
            Holder holder = all.next();
            RoaringBitmap docIds = rows.get(holder.segment);
            if (docIds != null && docIds.contains(holder.docId)) {
                release(holder);
                all.remove();
            }
        }
    }

    void expireTombstonesBelow(BigDecimal limit) {
        while (!tombstones.isEmpty()
                && Comparisons.magnitude(tombstones.first().comparison).compareTo(limit) < 0) {
            Holder expired = tombstones.first();
            release(expired);
            holders.remove(expired.key);
        }
    }

    private void release(Holder holder) {
        holder.segment.clear(holder.docId);
        onChange.accept(holder.segment);
        if (holder.tombstone) {
            tombstones.remove(holder);
        }
    }
}
