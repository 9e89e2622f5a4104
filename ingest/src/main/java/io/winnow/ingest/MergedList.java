package io.winnow.ingest;

import io.winnow.table.value.Footprint;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The result of APPEND or UNION, made so that a key with many rows in one batch does not revisit all its items for each.
 * A list stays as it is when it is added to, since that result may be refused. It may be added to again only if the
 * earlier result is given up.
 */
final class MergedList extends AbstractList<@Nullable Object> implements RandomAccess {
    private static final Comparator<@Nullable Object> NULLS_LAST = Comparator.nullsLast(ColumnMerger::compare);

    /** It may go on past {@link #size}. */
    private final List<@Nullable Object> items;

    private final int size;
    private final long bytes;

    private MergedList(List<@Nullable Object> items, long bytes) {
        this.items = items;
        this.size = items.size();
        this.bytes = bytes;
    }

    static MergedList append(List<?> old, List<?> given) {
        MergedList base = old instanceof MergedList merged ? merged : append(empty(), old);
        base.items.subList(base.size, base.items.size()).clear();
        base.items.addAll(given);
        return new MergedList(base.items, base.bytes + Footprint.ofAll(given));
    }

    /** @param old if it is a merged list, then one from this method */
    static MergedList union(List<?> old, List<?> given) {
        MergedList base = old instanceof MergedList merged ? merged : union(empty(), old);
        SortedSet<@Nullable Object> fresh = new TreeSet<>(NULLS_LAST);
        fresh.addAll(given);
        fresh.removeIf(item -> Collections.binarySearch(base.items, item, NULLS_LAST) >= 0);
        if (fresh.isEmpty()) {
            return base;
        }
        List<@Nullable Object> items = new ArrayList<>(base.size + fresh.size());
        int copied = 0;
        for (Object item : fresh) {
            int before = -Collections.binarySearch(base.items, item, NULLS_LAST) - 1;
            items.addAll(base.items.subList(copied, before));
            items.add(item);
            copied = before;
        }
        items.addAll(base.items.subList(copied, base.size));
        return new MergedList(items, base.bytes + Footprint.ofAll(fresh));
    }

    private static MergedList empty() {
        return new MergedList(new ArrayList<>(), 0);
    }

    long bytes() {
        return bytes;
    }

    @Override
    public @Nullable Object get(int index) {
        return items.get(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
