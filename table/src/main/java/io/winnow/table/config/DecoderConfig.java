package io.winnow.table.config;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a topic's messages become rows.
 *
 * @param debezium null unless that is the format
 */
public record DecoderConfig(
        Format format, ReadOptions options, @Nullable DebeziumConfig debezium) {
    public static final String CLASS_NAME = "stream.kafka.decoder.class.name";
    public static final String PREFIX = "stream.kafka.decoder.prop.";

    public static final String JSON_DECODER = "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder";
    public static final String CSV_DECODER = "org.apache.pinot.plugin.inputformat.csv.CSVMessageDecoder";
    public static final String DEBEZIUM_DECODER = "io.winnow.DebeziumMessageDecoder";

    public enum Format {
        JSON,
        CSV,
        DEBEZIUM
    }

    public DecoderConfig(Format format, ReadOptions options) {
        this(format, options, null);
    }

    /** Reads the {@code stream.kafka.decoder.*} keys of a stream's map. */
    static DecoderConfig parse(Section stream, Schema schema, @Nullable UpsertRules upsert) {
        String choices = JSON_DECODER + ", " + CSV_DECODER + " or " + DEBEZIUM_DECODER;
        String name = stream.requiredText(CLASS_NAME, choices).strip();
        return switch (name) {
            case JSON_DECODER, "org.apache.pinot.plugin.stream.kafka.KafkaJSONMessageDecoder" ->
                new DecoderConfig(Format.JSON, options(stream, Format.JSON));
            case CSV_DECODER -> new DecoderConfig(Format.CSV, options(stream, Format.CSV));
            case DEBEZIUM_DECODER ->
                new DecoderConfig(Format.DEBEZIUM, ReadOptions.NONE, DebeziumConfig.parse(stream, schema, upsert));
            // The message cuts a long value short, and the end of a class's name is what tells.
            default ->
                throw stream.unsupported(
                        CLASS_NAME,
                        "there is no " + name.substring(Math.max(name.lastIndexOf('.') + 1, name.length() - 80))
                                + " here; use " + choices);
        };
    }

    private static ReadOptions options(Section stream, Format format) {
        stream.ignore("there is no schema registry to ask", PREFIX + "schema.registry.rest.url");
        stream.ignore("it matters only to a writer", PREFIX + "quoteMode", PREFIX + "recordSeparator");
        stream.ignoreUnless(PREFIX + "format", CLASS_NAME + " chooses the format", format.name());
        Map<String, String> given = new HashMap<>();
        for (String key : stream.keys()) {
            String name = key.startsWith(PREFIX) ? key.substring(PREFIX.length()) : "";
            // Configs for JSON often carry keys that were meant for another decoder. Those are reported as unknown.
            boolean read = format == Format.CSV
                    ? !name.matches("|format|schema\\.registry\\..*|quoteMode|recordSeparator")
                    : name.matches("charset|dateOrder|dateFormat|timeZone|decimalMark");
            String value = read ? stream.text(key) : null;
            if (value != null) {
                given.put(name, value);
            }
        }
        try {
            return ReadOptions.parse(given, PREFIX);
        } catch (IllegalArgumentException e) {
            throw new WinnowException(ErrorCode.INVALID_TABLE_CONFIG, String.valueOf(e.getMessage()), e);
        }
    }
}
