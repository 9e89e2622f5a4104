package io.winnow.cluster.metrics;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A timer under the attribute names that Pinot's have: a count of all durations, and milliseconds of the latest. */
public final class Timings {
    private static final int KEPT = 256;
    private static final Map<String, Integer> PER_MILLE = Map.of(
            "50thPercentile",
            500,
            "75thPercentile",
            750,
            "95thPercentile",
            950,
            "98thPercentile",
            980,
            "99thPercentile",
            990,
            "999thPercentile",
            999,
            "Max",
            1_000);

    private final String name;
    private final String help;
    private final Map<Labels, Window> windows = new HashMap<>();

    private static final class Window {
        final long[] millis = new long[KEPT];
        long count;
    }

    public Timings(String name, String help) {
        this.name = name;
        this.help = help;
    }

    public synchronized void add(Labels labels, Duration time) {
        Window window = windows.computeIfAbsent(labels, absent -> new Window());
        window.millis[(int) (window.count++ % KEPT)] = Math.max(0, time.toMillis());
    }

    public synchronized void report(Scrape scrape) {
        windows.forEach((labels, window) -> {
            long[] sorted =
                    Arrays.stream(window.millis).limit(window.count).sorted().toArray();
            scrape.add(Metric.counter(name + "_Count", help), labels, window.count);
            scrape.add(gauge("Min"), labels, sorted[0]);
            scrape.add(gauge("Mean"), labels, Arrays.stream(sorted).sum() / sorted.length);
            PER_MILLE.forEach((attribute, rank) ->
                    scrape.add(gauge(attribute), labels, sorted[(sorted.length * rank - 1) / 1_000]));
        });
    }

    private Metric gauge(String attribute) {
        return Metric.gauge(name + "_" + attribute, help + " Milliseconds, of the latest " + KEPT + ".");
    }
}
