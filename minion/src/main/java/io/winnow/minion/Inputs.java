package io.winnow.minion;

import io.winnow.query.SegmentView;
import io.winnow.spi.data.Column;
import io.winnow.table.commit.RowTally;
import io.winnow.table.validity.RowSources;
import io.winnow.table.validity.SegmentValidity;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** A subtask's inputs, and the rows that its executor has removed from them so far. */
final class Inputs {
    private final List<Input> all;
    private final List<RoaringBitmap> removed;
    private boolean purged;

    Inputs(List<Input> all) {
        this.all = List.copyOf(all);
        this.removed = noRows();
    }

    List<Input> all() {
        return all;
    }

    /** An empty bitmap for each input. */
    List<RoaringBitmap> noRows() {
        return Stream.generate(RoaringBitmap::new).limit(all.size()).toList();
    }

    /** The valid rows of each input that have not been removed. */
    List<RoaringBitmap> remaining() {
        return IntStream.range(0, all.size())
                .mapToObj(index -> RoaringBitmap.andNot(all.get(index).valid(), removed.get(index)))
                .toList();
    }

    List<RoaringBitmap> stored() {
        return all.stream()
                .map(input -> SegmentValidity.allValid(input.segment()).valid())
                .toList();
    }

    /** Returns how many rows were given, of which only the valid ones need removing. */
    long remove(List<RoaringBitmap> rows) {
        for (int index = 0; index < all.size(); index++) {
            removed.get(index)
                    .or(RoaringBitmap.and(rows.get(index), all.get(index).valid()));
        }
        return count(rows);
    }

    long purge(List<RoaringBitmap> rows) {
        purged = true;
        return remove(rows);
    }

    List<RowSources.Run> removedRuns() {
        return IntStream.range(0, all.size())
                .filter(index -> !removed.get(index).isEmpty())
                .mapToObj(index -> new RowSources.Run(index, removed.get(index)))
                .toList();
    }

    SegmentView view(List<Column> columns, List<RoaringBitmap> chosen) {
        return new SegmentView(
                columns,
                IntStream.range(0, all.size())
                        .mapToObj(index -> new SegmentView.Part(
                                all.get(index).file(), all.get(index).segment().rows(), chosen.get(index)))
                        .toList());
    }

    /** Accounts for every valid row. */
    RowTally tally(List<LocalOutput> outputs) {
        List<RoaringBitmap> copied = noRows();
        Set<Lot> lots = outputs.stream().map(LocalOutput::lot).collect(Collectors.toSet());
        for (LocalOutput output : outputs) {
            output.addSourcesTo(copied);
        }
        Map<String, Long> uncopied = new TreeMap<>();
        List<RoaringBitmap> remaining = remaining();
        for (int index = 0; index < all.size(); index++) {
            if (RoaringBitmap.intersects(copied.get(index), removed.get(index))) {
                throw PluginFault.because("wrote rows that it also removed");
            }
            long left = RoaringBitmap.andNotCardinality(remaining.get(index), copied.get(index));
            if (left > 0) {
                uncopied.put(all.get(index).segment().name(), left);
            }
        }
        return new RowTally(
                uncopied,
                lots.stream().mapToLong(Lot::combinedFrom).sum(),
                lots.stream().mapToLong(Lot::combinedInto).sum(),
                count(removed),
                purged);
    }

    /** The tally of a subtask that leaves its inputs as they are. */
    RowTally untouched() {
        if (count(removed) > 0) {
            throw PluginFault.because("removed rows, and then said that its inputs are unchanged");
        }
        return new RowTally(Map.of(), 0, 0, 0, purged);
    }

    static long count(List<RoaringBitmap> rows) {
        return rows.stream().mapToLong(RoaringBitmap::getLongCardinality).sum();
    }
}
