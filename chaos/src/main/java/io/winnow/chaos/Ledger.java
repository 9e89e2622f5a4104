package io.winnow.chaos;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Every acknowledged write and every read of one table, and the check of the one against the other. */
final class Ledger {
    private final Table table;
    private final SortedMap<Long, List<Table.Row>> writes = new TreeMap<>();
    private final List<Read> reads = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    private record Read(long version, Map<String, Long> amounts) {}

    Ledger(Table table) {
        this.table = table;
    }

    synchronized void acknowledged(long version, List<Table.Row> rows) {
        if (writes.put(version, rows) != null) {
            problem("two writes were acknowledged as version " + version);
        }
    }

    /** No read that starts now may be older. */
    synchronized long lastAcknowledged() {
        return writes.isEmpty() ? 0 : writes.lastKey();
    }

    synchronized void read(long earliest, long version, List<Table.Row> rows) {
        if (version < earliest) {
            problem("a read of version " + version + " began after version " + earliest + " was acknowledged");
        }
        Map<String, Long> amounts = new HashMap<>();
        rows.forEach(row -> amounts.merge(row.key().intern(), row.amount(), Long::sum));
        if (table != Table.EVENTS && amounts.size() != rows.size()) {
            problem("version " + version + " has two rows of one key");
        }
        reads.add(new Read(version, amounts));
    }

    synchronized void problem(String text) {
        problems.add(table.id() + ": " + text);
    }

    synchronized int writeCount() {
        return writes.size();
    }

    synchronized int readCount() {
        return reads.size();
    }

    /** Only once every write is acknowledged, since a read may show one that is still under way. */
    synchronized List<String> check() {
        Map<String, Table.Row> held = new HashMap<>();
        long applied = 0;
        for (Read read :
                reads.stream().sorted(Comparator.comparingLong(Read::version)).toList()) {
            writes.subMap(applied + 1, read.version() + 1).values().stream()
                    .flatMap(List::stream)
                    .forEach(row -> held.put(row.key(), table.after(held.get(row.key()), row)));
            applied = read.version();
            Set<String> keys = new TreeSet<>(held.keySet());
            keys.addAll(read.amounts().keySet());
            for (String key : keys) {
                Table.Row row = held.get(key);
                Long expected = row == null || row.deleted() ? null : row.amount();
                if (!Objects.equals(expected, read.amounts().get(key))) {
                    problem("version %d should have %s for %s, and has %s"
                            .formatted(
                                    read.version(),
                                    expected,
                                    key,
                                    read.amounts().get(key)));
                    break;
                }
            }
        }
        return List.copyOf(problems);
    }
}
