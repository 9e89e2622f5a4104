package io.winnow.server.fold;

import static java.util.Objects.requireNonNull;

import io.winnow.table.validity.SegmentValidity;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Which row holds each key. A row's bit is set exactly while it holds one.
 *
 * <p>An entry counts only while its row's bit is set, and a cleared bit is never set again. So a key is forgotten by
 * clearing that bit, with no need to find its entry. Such stale entries are swept later. Only the sweep goes through
 * the table in order, and no result depends on it.
 */
final class KeyIndex {
    /** At most one entry in so many is stale after a step, so a sweep visits about as many for each that it removes. */
    private static final int ENTRIES_PER_STALE = 16;

    private final KeyTable table;
    private final Map<Integer, SegmentBits> segments = new HashMap<>();
    private final ExpiringTombstones tombstones = new ExpiringTombstones();
    private final IndexMemory.Share memory;
    private long stale;

    KeyIndex(KeyTable table, IndexMemory.Share memory) {
        this.table = table;
        this.memory = memory;
    }

    /** Its rows follow, through {@link #compete}, {@link #stage} or {@link #move}, and then {@link #endSegment}. */
    void startSegment(SegmentBits segment) {
        segments.put(segment.id, segment);
    }

    void endSegment() {
        tombstones.endSegment();
    }

    /** Each row starts out valid, and takes its key unless the holder's comparison value is greater. */
    void compete(SegmentBits segment, KeyedRows rows) {
        table.prefetch(rows);
        for (int row = 0; row < rows.count; row++) {
            compete(segment, rows, row);
        }
        reportMemory();
    }

    private void compete(SegmentBits segment, KeyedRows rows, int row) {
        int docId = rows.docIds[row];
        boolean won =
                take(rows.highs[row], rows.lows[row], rows.ranks[row], rows.objects[row], location(segment, docId));
        if (won && rows.deletes[row]) {
            segment.set(docId, true);
            tombstones.add(segment, rows, row);
        }
    }

    /**
     * For rows that a snapshot shows as valid. {@link #load} must follow the last of them.
     *
     * @param tableBytes what the table will take then
     */
    void stage(SegmentBits segment, KeyedRows rows, StagedEntries staged, long tableBytes) {
        for (int row = 0; row < rows.count; row++) {
            int docId = rows.docIds[row];
            staged.add(rows.highs[row], rows.lows[row], rows.ranks[row], rows.objects[row], location(segment, docId));
            if (segment.isTombstone(docId)) {
                tombstones.add(segment, rows, row);
            }
        }
        memory.resize(tableBytes + staged.objectBytes() + tombstones.bytes());
    }

    void load(StagedEntries staged) {
        staged.drain(this::take);
    }

    /** Whether the valid row at the location wins its key. The loser's bit is cleared. */
    private boolean take(long high, long low, long rank, @Nullable Comparable<?> object, long location) {
        KeyPage page = table.pageOf(high);
        int slot = page.find(high, low);
        long held = page.location(slot);
        if (held != KeyPage.NOWHERE) {
            SegmentBits holder = holderAt(held);
            if (holder == null) {
                stale--;
            } else if (Ranking.compare(rank, object, page.rank(slot), page.object(slot)) >= 0) {
                holder.clear(docIdOf(held));
            } else {
                requireNonNull(holderAt(location)).clear(docIdOf(location));
                return false;
            }
        }
        table.put(page, slot, high, low, rank, object, location);
        return true;
    }

    /**
     * Rule 1: a copy takes its key only if the key points exactly at its source. It never competes.
     *
     * @param sources the {@link #location} of each row's source, by the row's doc id
     */
    void move(SegmentBits target, KeyedRows rows, long[] sources) {
        table.prefetch(rows);
        for (int row = 0; row < rows.count; row++) {
            int docId = rows.docIds[row];
            KeyPage page = table.pageOf(rows.highs[row]);
            int slot = page.find(rows.highs[row], rows.lows[row]);
            long source = sources[docId];
            SegmentBits holder = page.location(slot) == source ? holderAt(source) : null;
            if (holder != null
                    && Ranking.compare(rows.ranks[row], rows.objects[row], page.rank(slot), page.object(slot)) == 0) {
                boolean tombstone = holder.isTombstone(docIdOf(source));
                holder.clear(docIdOf(source));
                page.relocate(slot, location(target, docId));
                target.set(docId, tombstone);
                if (tombstone) {
                    tombstones.add(target, rows, row);
                }
            }
        }
        reportMemory();
    }

    /** The rows that hold these keys, as the only valid rows of their segments. */
    List<SegmentValidity> holdersOf(Collection<KeyDigest> keys) {
        Map<SegmentBits, SegmentValidity> held = new LinkedHashMap<>();
        for (KeyDigest key : keys) {
            KeyPage page = table.pageOf(key.high());
            long location = page.location(page.find(key.high(), key.low()));
            SegmentBits holder = holderAt(location);
            if (holder != null) {
                SegmentValidity rows = held.computeIfAbsent(holder, bits -> SegmentValidity.noneValid(bits.segment()));
                rows.valid().add(docIdOf(location));
                if (holder.isTombstone(docIdOf(location))) {
                    rows.tombstones().add(docIdOf(location));
                }
            }
        }
        return List.copyOf(held.values());
    }

    /** Forgets the keys that any of these rows hold. */
    void forget(SegmentBits segment, RoaringBitmap docIds) {
        for (IntIterator rows = docIds.getIntIterator(); rows.hasNext(); ) {
            forget(segment, rows.next());
        }
    }

    private void forget(SegmentBits segment, int docId) {
        if (holderAt(location(segment, docId)) != null) {
            segment.clear(docId);
            stale++;
        }
    }

    /** Forgets the keys that the segment holds. Its file is not needed, which may be lost. */
    void drop(SegmentBits segment) {
        if (segments.remove(segment.id) != null) {
            stale += segment.validRows();
            tombstones.remove(segment);
        }
    }

    void expireTombstonesBelow(BigDecimal limit) {
        tombstones.expireBelow(limit, this::forget);
    }

    /** Ends a step, by giving back the memory of what it removed. */
    void tidy(Collection<SegmentBits> changed) {
        changed.forEach(tombstones::trim);
        while (stale * ENTRIES_PER_STALE > table.size()) {
            stale -= table.sweepNextPage(location -> holderAt(location) != null);
        }
        reportMemory();
    }

    /** Never {@link KeyPage#NOWHERE}, since ids start at 1. */
    static long location(SegmentBits segment, int docId) {
        return (long) segment.id << Integer.SIZE | Integer.toUnsignedLong(docId);
    }

    private static int docIdOf(long location) {
        return (int) location;
    }

    /** The segment of the row at a location, if that row holds a key. */
    private @Nullable SegmentBits holderAt(long location) {
        SegmentBits segment = segments.get((int) (location >>> Integer.SIZE));
        return segment != null && segment.isValid(docIdOf(location)) ? segment : null;
    }

    private void reportMemory() {
        memory.resize(table.bytes() + tombstones.bytes());
    }
}
