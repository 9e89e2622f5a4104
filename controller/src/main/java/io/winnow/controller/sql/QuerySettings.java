package io.winnow.controller.sql;

import io.winnow.cluster.RoleProperties;
import io.winnow.query.sql.SqlLimits;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.spi.settings.Units;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A controller's properties for SQL. */
public record QuerySettings(Duration timeout, int concurrent, long cacheBytes, SqlLimits limits) {
    private static final long LEAST_MEMORY = 512 << 20;

    static final Setting<Duration> TIMEOUT = RoleProperties.positivePeriod(
                    "controller.query.timeout", "How long a query may take. Its option timeoutMs can ask for less.")
            .withDefault("1m");
    static final Setting<Long> CONCURRENT = Setting.number(
                    "controller.query.maxConcurrent", 1, 16, "Queries that run at once, each in a process of its own.")
            .withDefault("2");
    static final Setting<Long> CACHE = Setting.size(
                    "controller.query.cacheSize", "Disk for the copies of segments on S3 that queries read.")
            .withDefault("10GB");
    private static final Setting<Long> MEMORY = Setting.of(
                    "controller.query.memoryLimit",
                    "size",
                    "All the memory of one query's process; at least 512MB.",
                    QuerySettings::parseMemory)
            .withDefault("1GB");
    private static final Setting<Long> SPILL = Setting.size(
                    "controller.query.spillLimit", "Disk for one query's sorts, joins and groupings.")
            .withDefault("10GB");
    private static final Setting<Long> THREADS = Setting.number(
                    "controller.query.threads", 1, 256, "Threads of one query.")
            .withDefault("2");
    private static final Setting<Long> ROWS = Setting.number(
                    "controller.query.maxRows", 1, Integer.MAX_VALUE, "A result with more rows is refused.")
            .withDefault("100000");
    private static final Setting<Long> RESULT_SIZE = Setting.size(
                    "controller.query.maxResultSize", "A result with more JSON is refused.")
            .withDefault("64MB");

    public static final List<Setting<?>> DECLARED =
            List.of(TIMEOUT, CONCURRENT, MEMORY, SPILL, THREADS, ROWS, RESULT_SIZE, CACHE);

    public static QuerySettings parse(Map<String, String> properties) {
        TaskSettings values = RoleProperties.parse(DECLARED, properties);
        return new QuerySettings(
                values.get(TIMEOUT),
                values.get(CONCURRENT).intValue(),
                values.get(CACHE),
                new SqlLimits(
                        values.get(MEMORY),
                        values.get(SPILL),
                        values.get(THREADS).intValue(),
                        values.get(ROWS),
                        values.get(RESULT_SIZE)));
    }

    private static long parseMemory(String text) {
        long bytes = Units.parseSize(text);
        if (bytes < LEAST_MEMORY) {
            throw new IllegalArgumentException("expected at least 512MB");
        }
        return bytes;
    }
}
