package io.winnow.cluster.metrics;

import io.winnow.table.config.TableName;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Running totals since a role started. Any thread may add to them. */
public final class Tally {
    private record Series(Metric metric, Labels labels) {}

    private final Map<Series, Long> totals = new ConcurrentHashMap<>();

    /** Adding 0 makes the series appear, so that Prometheus sees its first increase. */
    public void add(Metric metric, Labels labels, long amount) {
        totals.merge(new Series(metric, labels), amount, Long::sum);
    }

    public void forgetTables(Predicate<TableName> gone) {
        totals.keySet().removeIf(series -> series.labels().table().filter(gone).isPresent());
    }

    public void report(Scrape scrape) {
        totals.forEach((series, total) -> scrape.add(series.metric(), series.labels(), total));
    }
}
