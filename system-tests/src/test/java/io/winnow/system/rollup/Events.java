package io.winnow.system.rollup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Tables of events. A row is written and read as {@code "day,kind,amount"}, with a day of January 2020 or none. */
record Events(Api api) {
    static final String NAME = "events";
    static final String REALTIME = "events_REALTIME";
    static final String OFFLINE = "events_OFFLINE";
    static final String BY_KIND = """
            "segmentPartitionConfig": {"columnPartitionMap": {"kind": {"functionName": "Modulo", "numPartitions": %d}}}""";

    private static final LocalDate EVE = LocalDate.of(2019, 12, 31);

    /** @param timeSpec the type and format of the time column, which must take ISO 8601 */
    static Events create(Api api, String timeSpec) {
        api.createSchema("""
                {"schemaName": "events",
                 "dimensionFieldSpecs": [{"name": "kind", "dataType": "INT", "defaultNullValue": -1}],
                 "metricFieldSpecs": [{"name": "amount", "dataType": "INT"}],
                 "dateTimeFieldSpecs": [{"name": "at", %s}]}""".formatted(timeSpec));
        return new Events(api);
    }

    static Events create(Api api) {
        return create(api, "\"dataType\": \"TIMESTAMP\"");
    }

    /** The arguments are the members of {@code tableIndexConfig} and {@code taskTypeConfigsMap}. */
    static String config(String type, String index, String tasks) {
        return """
                {"tableName": "events", "tableType": "%s", "tableIndexConfig": {%s},
                 "task": {"taskTypeConfigsMap": {%s}}}""".formatted(type, index, tasks);
    }

    /** Each row gets an hour of its own. */
    void append(String table, String... rows) {
        StringBuilder csv = new StringBuilder("at,kind,amount\n");
        for (int index = 0; index < rows.length; index++) {
            String[] parts = rows[index].split(",", 2);
            String time = parts[0].isEmpty()
                    ? ""
                    : "%sT%02d:30:00Z".formatted(EVE.plusDays(Long.parseLong(parts[0])), index + 1);
            csv.append(time + "," + parts[1] + "\n");
        }
        api.append(table, "text/csv", csv.toString().getBytes(UTF_8));
    }

    List<String> rows(String table) {
        return api.rows(table).stream()
                .map(row -> day(row.path("at")) + "," + row.get("kind") + "," + row.get("amount"))
                .toList();
    }

    List<String> reasons(String table, String taskType) {
        return api.plan(table, taskType).get("skipped").findValuesAsText("code");
    }

    private static String day(JsonNode time) {
        return time.isTextual()
                ? Long.toString(EVE.until(LocalDate.parse(time.asText().substring(0, 10)), ChronoUnit.DAYS))
                : "";
    }
}
