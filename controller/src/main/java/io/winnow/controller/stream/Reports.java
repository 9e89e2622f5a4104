package io.winnow.controller.stream;

import io.winnow.stream.Ledger;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** What consumers last said. None of it is durable: they repeat it within seconds. */
final class Reports {
    /** A consumer that waits for a silent broker reports less often. */
    private static final Duration LIFE = Duration.ofSeconds(20);

    private record Key(String tableId, String server) {}

    private record Heard(Ledger.Report report, long atNanos) {
        boolean isStale() {
            return System.nanoTime() - atNanos > LIFE.toNanos();
        }
    }

    private final Map<Key, Heard> latest = new ConcurrentHashMap<>();

    void note(Ledger.Report report) {
        latest.put(new Key(report.tableId(), report.server()), new Heard(report, System.nanoTime()));
    }

    void forgetStale() {
        latest.values().removeIf(Heard::isStale);
    }

    /** Of those who claim a partition, the one that spoke last. */
    SortedMap<Integer, Ledger.Report> byPartition(StreamTable stream) {
        SortedMap<Integer, Ledger.Report> reports = new TreeMap<>();
        long now = System.nanoTime();
        latest.values().stream()
                .filter(heard -> !heard.isStale()
                        && heard.report().tableId().equals(stream.table().id()))
                .sorted(Comparator.comparingLong(heard -> heard.atNanos() - now))
                .map(heard -> heard.report().under(stream.claim()))
                .forEach(report -> report.partitions().forEach(partition -> reports.put(partition, report)));
        return reports.headMap(stream.helixPartitions());
    }
}
