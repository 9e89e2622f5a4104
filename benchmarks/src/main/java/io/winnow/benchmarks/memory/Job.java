package io.winnow.benchmarks.memory;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A run of MergeRollupTask that takes all of a table's rows in one subtask, and the same work in DuckDB's SQL. */
record Job(String name, Map<String, String> settings, List<String> dimensions) {
    static final Job CONCAT = new Job("concat", Map.of("all.bucketTimePeriod", "365d"), List.of());
    static final Job FEW_GROUPS = rollup("rollup to few groups", "id,url,account,city", "channel", "category");
    static final Job MANY_GROUPS = rollup("rollup to many groups", "id,url,account", "channel", "category", "city");

    private static Job rollup(String name, String erased, String... dimensions) {
        return new Job(
                name,
                Map.of(
                        "all.bucketTimePeriod", "365d",
                        "all.mergeType", "rollup",
                        "all.roundBucketTimePeriod", "1h",
                        "all.eraseDimensionValues", erased,
                        "version.aggregationType", "max",
                        "score.aggregationType", "min"),
                List.of(dimensions));
    }

    boolean isRollup() {
        return !dimensions.isEmpty();
    }

    /** Shared among subtasks of at most this many rows, which each combine only their own. */
    Job inPartsOf(long rows) {
        Map<String, String> more = new HashMap<>(settings);
        more.put("all.maxNumRecordsPerTask", Long.toString(rows));
        return new Job(name, more, dimensions);
    }

    /** What the job makes of a query's rows. Applied to its own result, it changes nothing. */
    String applyTo(String rows) {
        return !isRollup()
                ? rows
                : """
                SELECT NULL::VARCHAR AS id, ts // 3600000 * 3600000 AS ts, max(version) AS version, channel, category,
                  %s AS city, NULL::VARCHAR AS url, sum(quantity)::INT AS quantity, NULL::INT AS account,
                  sum(price) AS price, min(score) AS score, sum(amount)::BIGINT AS amount
                FROM (%s) GROUP BY ts // 3600000 * 3600000, %s""".formatted(
                        dimensions.contains("city") ? "city" : "NULL::VARCHAR", rows, String.join(", ", dimensions));
    }

    /** In W's order of columns. A sum of prices depends on the order of its terms, though not by as much as a cent. */
    String comparable(String rows) {
        return "SELECT id, ts, version, channel, category, city, url, quantity, account, %s, score, amount FROM (%s)"
                .formatted(isRollup() ? "round(price * 100)" : "price", rows);
    }
}
