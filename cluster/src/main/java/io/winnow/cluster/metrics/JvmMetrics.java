package io.winnow.cluster.metrics;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.time.Duration;

/** The whole process's figures. Roles that share one all report the same. */
final class JvmMetrics {
    private static final Metric HEAP_USED =
            Metric.gauge("winnow_jvm_heap_used_bytes", "Heap in use, garbage included.");
    private static final Metric HEAP_MAX = Metric.gauge("winnow_jvm_heap_max_bytes", "The heap's limit.");
    private static final Metric THREADS = Metric.gauge("winnow_jvm_threads", "Live threads.");
    private static final Metric UPTIME = Metric.gauge("winnow_jvm_uptime_seconds", "Time since the process started.");
    private static final Metric COLLECTIONS = Metric.counter("winnow_jvm_gc_collections_total", "Garbage collections.");
    private static final Metric COLLECTING =
            Metric.counter("winnow_jvm_gc_seconds_total", "Time spent collecting garbage.");

    private JvmMetrics() {}

    static void report(Scrape scrape) {
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        scrape.add(HEAP_USED, Labels.NONE, heap.getUsed());
        scrape.add(HEAP_MAX, Labels.NONE, heap.getMax());
        scrape.add(THREADS, Labels.NONE, ManagementFactory.getThreadMXBean().getThreadCount());
        scrape.addSeconds(
                UPTIME,
                Labels.NONE,
                Duration.ofMillis(ManagementFactory.getRuntimeMXBean().getUptime()));
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            Labels labels = Labels.of("gc", collector.getName());
            scrape.add(COLLECTIONS, labels, collector.getCollectionCount());
            scrape.addSeconds(COLLECTING, labels, Duration.ofMillis(collector.getCollectionTime()));
        }
    }
}
