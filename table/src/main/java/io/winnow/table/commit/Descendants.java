package io.winnow.table.commit;

import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Counts the last segments to which lineage leads from one that was replaced, in either table. */
record Descendants(long live, long dropped) {
    /** A name may be used again, but not by the same commit. */
    private record Birth(String name, long version) {
        static Birth of(Segment segment) {
            return new Birth(segment.name(), segment.version());
        }
    }

    static Descendants of(Segment replaced, LogState state) {
        List<LineageEntry> completed = state.tables().values().stream()
                .flatMap(table -> table.lineage().in(LineageEntry.State.COMPLETED).stream())
                .sorted(Comparator.comparingLong(LineageEntry::version))
                .toList();
        Set<Birth> last = new HashSet<>(Set.of(Birth.of(replaced)));
        for (LineageEntry entry : completed) {
            if (last.removeAll(entry.hidden().values().stream().map(Birth::of).collect(Collectors.toSet()))) {
                entry.outputs().forEach(name -> last.add(new Birth(name, entry.version())));
            }
        }
        long live = last.stream()
                .filter(birth ->
                        state.tables().values().stream().anyMatch(table -> table.has(birth.name(), birth.version())))
                .count();
        return new Descendants(live, last.size() - live);
    }
}
