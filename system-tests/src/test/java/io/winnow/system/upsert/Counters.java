package io.winnow.system.upsert;

import io.winnow.system.support.Api;
import io.winnow.system.support.TestTable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A test table in PARTIAL mode, with a column {@code count} that is incremented. */
final class Counters {
    private Counters() {}

    static TestTable of(TestTable upsertTable) {
        return upsertTable
                .withColumn("{\"name\": \"count\", \"dataType\": \"INT\"}")
                .with("/upsertConfig/mode", "PARTIAL")
                .with("/upsertConfig/partialUpsertStrategies/count", "INCREMENT");
    }

    /** JSON Lines that add the amount to each key. */
    static String adding(int amount, List<String> keys) {
        return keys.stream()
                .map(key -> "{\"key\": \"%s\", \"seq\": 1, \"count\": %d}\n".formatted(key, amount))
                .collect(Collectors.joining());
    }

    static String adding(int amount, String key) {
        return adding(amount, List.of(key));
    }

    static Map<String, Integer> read(Api api, TestTable table) {
        return api.rows(table.name()).stream()
                .collect(Collectors.toMap(
                        row -> row.get("key").asText(), row -> row.get("count").asInt()));
    }
}
