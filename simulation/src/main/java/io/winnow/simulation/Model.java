package io.winnow.simulation;

import static java.util.Objects.requireNonNull;

import io.winnow.simulation.Rows.Event;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a table should show at each version, worked out from the batches alone: it knows no segment and no task. */
final class Model {
    private final World world;
    private final Scenario scenario;
    private final Map<String, List<Event>> sent = new HashMap<>();
    private final Map<String, Long> committedAt = new HashMap<>();
    private final NavigableMap<Long, List<Event>> batches = new TreeMap<>();
    /** By serial: from this version on, the row is known to be invisible. */
    private final Map<Long, Long> goneAt = new HashMap<>();

    /** The keys of abandoned segments. Their rows may be lost, and older ones may show again. */
    private final Set<String> forfeited = new HashSet<>();

    Model(World world, Scenario scenario) {
        this.world = world;
        this.scenario = scenario;
    }

    void sending(String batch, List<Event> rows) {
        sent.put(batch, rows);
    }

    void committed(String batch, long version) {
        world.require(committedAt.put(batch, version) == null, () -> "Doubled: " + batch + " was committed twice.");
        batches.put(version, requireNonNull(sent.get(batch), batch));
    }

    void acknowledged(String batch, long version) {
        world.require(
                Objects.equals(committedAt.get(batch), version),
                () -> "Lost: " + batch + " was acknowledged at version " + version + ", and not committed there.");
    }

    boolean hasAllSent() {
        return committedAt.keySet().equals(sent.keySet());
    }

    void gone(long serial, long version) {
        goneAt.merge(serial, version, Math::min);
    }

    void forfeit(String key) {
        forfeited.add(key);
    }

    void check(long version, List<Event> read) {
        List<Event> written = batches.headMap(version, true).values().stream()
                .flatMap(List::stream)
                .toList();
        if (scenario.kind() == TableKind.ROLLED_UP) {
            compare(version, totals(written), totals(read));
            return;
        }
        checkEachRow(version, written, read);
        Set<String> open = new HashSet<>();
        List<Event> expected = scenario.kind().hasKeys() ? winners(written, open) : written;
        Predicate<Event> certain =
                row -> !Rows.isDoomed(row.key()) && !open.contains(row.key()) && !forfeited.contains(row.key());
        compare(
                version,
                expected.stream().filter(certain).map(Event::toString).toList(),
                read.stream().filter(certain).map(Event::toString).toList());
    }

    /** What holds even for keys of which the model cannot say which row they have. */
    private void checkEachRow(long version, List<Event> written, List<Event> read) {
        Set<Long> unseen = written.stream().map(Event::serial).collect(Collectors.toCollection(HashSet::new));
        Set<String> keys = new HashSet<>();
        for (Event row : read) {
            world.require(
                    unseen.remove(row.serial())
                            && (keys.add(row.key()) || !scenario.kind().hasKeys()),
                    () -> "Doubled: version " + version + " has " + row + " twice, or it was never written.");
            world.require(
                    goneAt.getOrDefault(row.serial(), Long.MAX_VALUE) > version || forfeited.contains(row.key()),
                    () -> "Resurrected: version " + version + " has " + row + ", which was gone.");
        }
        unseen.forEach(serial -> gone(serial, version));
    }

    /** @param open gets the keys whose tombstone may have expired before a late row came, which is then accepted */
    private List<Event> winners(List<Event> written, Set<String> open) {
        Map<String, Event> holders = new HashMap<>();
        long highest = Long.MIN_VALUE;
        for (Event row : written) {
            Event holder = holders.get(row.key());
            if (holder == null || seq(row) >= seq(holder)) {
                holders.put(row.key(), scenario.kind() == TableKind.PARTIAL_UPSERT ? merged(holder, row) : row);
                open.remove(row.key());
            } else if (holder.deleted()
                    && scenario.tombstoneTtl() > 0
                    && seq(holder) < highest - scenario.tombstoneTtl()) {
                open.add(row.key());
            }
            highest = Math.max(highest, seq(row));
        }
        return holders.values().stream().filter(row -> !row.deleted()).toList();
    }

    private static Event merged(@Nullable Event holder, Event row) {
        if (holder == null || holder.deleted() || row.deleted()) {
            return row;
        }
        return new Event(
                row.key(),
                row.seq(),
                row.serial(),
                row.note() == null ? holder.note() : row.note(),
                false,
                holder.amount() + row.amount(),
                row.at());
    }

    private static long seq(Event row) {
        return requireNonNull(row.seq());
    }

    private static List<String> totals(List<Event> rows) {
        Map<String, Long> sums = new HashMap<>();
        rows.forEach(
                row -> sums.merge(row.key() + " " + row.at().truncatedTo(ChronoUnit.DAYS), row.amount(), Long::sum));
        return sums.entrySet().stream().map(Object::toString).toList();
    }

    private void compare(long version, List<String> expected, List<String> read) {
        Set<String> missing = new TreeSet<>(expected);
        read.forEach(missing::remove);
        Set<String> extra = new TreeSet<>(read);
        expected.forEach(extra::remove);
        world.require(
                missing.isEmpty() && extra.isEmpty(),
                () -> "Wrong rows: version " + version + " lacks " + missing + " and should not have " + extra + ".");
    }
}
