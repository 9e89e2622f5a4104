package io.winnow.table.state;

import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table's recent swaps of segments, and those that are being prepared.
 *
 * @param entries by id
 */
public record Lineage(Map<String, LineageEntry> entries) {
    public static final Lineage NONE = new Lineage(Map.of());

    /** How long a client may stay silent. Until then its entry stays open, or if closed, is remembered. */
    public static final Duration PATIENCE = Duration.ofDays(1);

    public Lineage {
        entries = Persistent.map(entries);
    }

    /** Oldest first. */
    public List<LineageEntry> inOrder() {
        return entries.values().stream()
                .sorted(Comparator.comparingLong(LineageEntry::version))
                .toList();
    }

    public List<LineageEntry> in(LineageEntry.State state) {
        return entries.values().stream().filter(entry -> entry.state() == state).toList();
    }

    /** The open entry that is to replace each segment, by segment name. */
    public Map<String, String> claims() {
        Map<String, String> claims = new HashMap<>();
        for (LineageEntry entry : in(LineageEntry.State.IN_PROGRESS)) {
            entry.from().forEach(name -> claims.put(name, entry.id()));
        }
        return claims;
    }

    /** The open entry to which an upload of this name belongs. */
    public Optional<LineageEntry> expecting(String name) {
        return in(LineageEntry.State.IN_PROGRESS).stream()
                .filter(entry -> entry.to().contains(name))
                .findAny();
    }

    Lineage with(LineageEntry entry) {
        return new Lineage(Persistent.map(entries).plus(entry.id(), entry));
    }

    public Lineage without(Collection<String> ids) {
        return new Lineage(Persistent.map(entries).minusAll(ids));
    }
}
