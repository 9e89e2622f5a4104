package io.winnow.benchmarks.harness;

import java.util.Collections;
import java.util.List;

/** One quantity, sampled once a run. */
public record Series(String name, String unit, List<Double> samples) {
    public Series {
        if (samples.isEmpty()) {
            throw new IllegalArgumentException(name + " has no sample");
        }
        samples = List.copyOf(samples);
    }

    public static Series once(String name, String unit, double sample) {
        return new Series(name, unit, List.of(sample));
    }

    public double median() {
        List<Double> sorted = samples.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    public double min() {
        return Collections.min(samples);
    }

    public double max() {
        return Collections.max(samples);
    }
}
