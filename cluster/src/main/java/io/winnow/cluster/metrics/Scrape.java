package io.winnow.cluster.metrics;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/** One answer to Prometheus. Nothing is carried from one to the next, so a series lasts only as long as its subject. */
public final class Scrape {
    private final SortedMap<Metric, SortedMap<String, BigDecimal>> samples =
            new TreeMap<>(Comparator.comparing(Metric::name));

    /** Values for the same series add up. */
    public void add(Metric metric, Labels labels, long value) {
        add(metric, labels, BigDecimal.valueOf(value));
    }

    public void addSeconds(Metric metric, Labels labels, Duration time) {
        add(metric, labels, BigDecimal.valueOf(time.toMillis(), 3));
    }

    private void add(Metric metric, Labels labels, BigDecimal value) {
        samples.computeIfAbsent(metric, absent -> new TreeMap<>()).merge(labels.text(), value, BigDecimal::add);
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        samples.forEach((metric, series) -> {
            text.append("# HELP " + metric.name() + " " + metric.help() + "\n");
            text.append("# TYPE " + metric.name() + " " + metric.type().name().toLowerCase(Locale.ROOT) + "\n");
            series.forEach((labels, value) -> text.append(metric.name() + labels + " " + value.toPlainString() + "\n"));
        });
        return text.toString();
    }
}
