package io.winnow.ingest.message;

import io.winnow.table.config.DebeziumConfig.Kind;
import io.winnow.table.config.DebeziumConfig.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a Kafka Connect schema says about a value.
 *
 * @param type null if the value is no more than its JSON shows
 * @param items the schema of an array's items or a map's values
 */
record ConnectSchema(
        @Nullable Type type,
        Map<String, ConnectSchema> fields,
        @Nullable ConnectSchema items) {
    private static final String CONNECT = "org.apache.kafka.connect.data.";
    private static final String TIME = "io.debezium.time.";

    static @Nullable ConnectSchema of(@Nullable Object json) {
        if (!(json instanceof Map<?, ?> schema)) {
            return null;
        }
        Map<String, ConnectSchema> fields = new HashMap<>();
        if (schema.get("fields") instanceof List<?> declared) {
            for (Object each : declared) {
                ConnectSchema field = of(each);
                if (field != null && each instanceof Map<?, ?> named) {
                    fields.put(String.valueOf(named.get("field")), field);
                }
            }
        }
        return new ConnectSchema(
                type(schema), fields, of(schema.get(schema.containsKey("items") ? "items" : "values")));
    }

    static @Nullable ConnectSchema member(@Nullable ConnectSchema parent, Object name) {
        if (parent == null) {
            return null;
        }
        ConnectSchema field = parent.fields.get(name);
        return field != null ? field : parent.items;
    }

    private static @Nullable Type type(Map<?, ?> schema) {
        String name = String.valueOf(schema.get("name"));
        if (name.equals(CONNECT + "Decimal")) {
            Object scale = schema.get("parameters") instanceof Map<?, ?> parameters ? parameters.get("scale") : null;
            if (!String.valueOf(scale).matches("-?\\d{1,9}")) {
                throw ValueDecoder.refusal("The schema in the message has a decimal with no scale.");
            }
            return new Type(Kind.DECIMAL, Integer.parseInt(String.valueOf(scale)));
        }
        Kind kind = switch (name) {
            case TIME + "Date", TIME + "IsoDate", CONNECT + "Date" -> Kind.DATE;
            case TIME + "Time", CONNECT + "Time" -> Kind.TIME;
            case TIME + "MicroTime" -> Kind.MICRO_TIME;
            case TIME + "NanoTime" -> Kind.NANO_TIME;
            case TIME + "Timestamp", CONNECT + "Timestamp" -> Kind.TIMESTAMP;
            case TIME + "MicroTimestamp" -> Kind.MICRO_TIMESTAMP;
            case TIME + "NanoTimestamp" -> Kind.NANO_TIMESTAMP;
            case TIME + "ZonedTimestamp", TIME + "IsoTimestamp" -> Kind.ZONED_TIMESTAMP;
            default -> "bytes".equals(schema.get("type")) ? Kind.BASE64 : null;
        };
        return kind == null ? null : new Type(kind, 0);
    }
}
