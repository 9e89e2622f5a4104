package io.winnow.benchmarks.harness;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One result, with the samples that it comes from.
 *
 * @param unit {@code x} for a ratio
 * @param target null for a figure that is only reported
 */
public record Figure(
        String measure, double value, String unit, @Nullable Target target, List<Series> series) {
    public record Target(boolean isUpperBound, double bound) {
        public boolean isMetBy(double value) {
            return isUpperBound ? value <= bound : value >= bound;
        }
    }

    /** The ratio of the two medians. */
    public static Figure ratio(String measure, Series above, Series below) {
        return new Figure(measure, above.median() / below.median(), "x", null, List.of(above, below));
    }

    /** The median, under the series' name. */
    public static Figure of(Series series) {
        return new Figure(series.name(), series.median(), series.unit(), null, List.of(series));
    }

    public Figure atLeast(double bound) {
        return new Figure(measure, value, unit, new Target(false, bound), series);
    }

    public Figure atMost(double bound) {
        return new Figure(measure, value, unit, new Target(true, bound), series);
    }
}
