package io.winnow.table.config;

import static io.winnow.table.config.DecoderConfig.CLASS_NAME;
import static io.winnow.table.config.DecoderConfig.PREFIX;
import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The settings of the Debezium decoder. Columns go by name, since one that only a transform reads has no id.
 *
 * @param envelope for each column that is filled from outside the row, the path of its value, such as "source.lsn"
 * @param types what a column's values mean, where the message does not say
 * @param unavailableValue what stands for a large value that an update left alone
 */
public record DebeziumConfig(Map<String, String> envelope, Map<String, Type> types, String unavailableValue) {
    public static final String ENVELOPE = PREFIX + "envelope.";
    public static final String TYPE = PREFIX + "type.";

    private static final Pattern PATH = Pattern.compile("op|ts_[mun]s|(?:source|transaction)(?:\\.\\w+)?");
    private static final Pattern DECIMAL = Pattern.compile("(?i)decimal\\( *(?:\\d+ *, *)?(-?\\d{1,2}) *\\)");

    public DebeziumConfig {
        envelope = Collections.unmodifiableMap(new TreeMap<>(envelope));
        types = Collections.unmodifiableMap(new TreeMap<>(types));
    }

    /** @param scale read only for a decimal */
    public record Type(Kind kind, int scale) {}

    /** The times have Debezium's names. */
    public enum Kind {
        PLAIN,
        DECIMAL,
        BASE64,
        HEX,
        DATE,
        TIME,
        MICRO_TIME,
        NANO_TIME,
        TIMESTAMP,
        MICRO_TIMESTAMP,
        NANO_TIMESTAMP,
        ZONED_TIMESTAMP;

        private String spelling() {
            return Arrays.stream(name().split("_"))
                    .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining("", "", this == DECIMAL ? "(scale)" : ""));
        }
    }

    static DebeziumConfig parse(Section stream, Schema schema, @Nullable UpsertRules upsert) {
        if (upsert == null || upsert.deleteFieldId() == null) {
            throw stream.invalid(
                    CLASS_NAME,
                    "its deletes need an upsert table with a delete column. Add a BOOLEAN column to the schema, and"
                            + " name it in upsertConfig.deleteRecordColumn");
        }
        Map<String, String> envelope = new TreeMap<>();
        Map<String, Type> types = new TreeMap<>();
        for (String key : stream.keys()) {
            if (key.startsWith(ENVELOPE) && stream.has(key)) {
                Field field = Names.singleValued(schema.fields(), stream, key, key.substring(ENVELOPE.length()));
                if (upsert.keyFieldIds().contains(field.id())
                        || upsert.deleteFieldId().equals(field.id())) {
                    throw stream.invalid(key, "the decoder itself fills the key and the delete column; remove it");
                }
                envelope.put(field.name(), path(stream, key));
            }
            Type type = key.startsWith(TYPE) ? stream.parsed(key, DebeziumConfig::type) : null;
            if (type != null) {
                String column = key.substring(TYPE.length());
                types.put(column, type);
                if (schema.fields().stream().noneMatch(field -> field.name().equals(column))) {
                    stream.warn(key, "names no column of the schema, so it counts only if a transform reads it");
                }
            }
        }
        requireComparison(stream, schema, upsert, envelope);
        warnOfSourceOrder(stream, schema, upsert, envelope);
        return new DebeziumConfig(
                envelope,
                types,
                requireNonNullElse(
                        stream.text(PREFIX + "unavailable.value.placeholder"), "__debezium_unavailable_value"));
    }

    /** A delete brings no new value of the row's own columns, so by one of those it could lose to the row. */
    private static void requireComparison(
            Section stream, Schema schema, UpsertRules upsert, Map<String, String> envelope) {
        if (upsert.comparisonFieldIds().stream()
                .noneMatch(id -> envelope.containsKey(schema.field(id).name()))) {
            String column = schema.field(upsert.comparisonFieldIds().get(0)).name();
            throw stream.invalid(
                    ENVELOPE + column,
                    "a delete has no new value for the comparison column " + column + ", so that must come from the"
                            + " event. Give ts_ms or source.lsn here, or for another column that you name in"
                            + " upsertConfig.comparisonColumns");
        }
    }

    /** The source stamps a change when it is made, and a snapshot sees it only once it is committed. */
    private static void warnOfSourceOrder(
            Section stream, Schema schema, UpsertRules upsert, Map<String, String> envelope) {
        upsert.comparisonFieldIds().stream()
                .map(id -> schema.field(id).name())
                .filter(column -> envelope.getOrDefault(column, "").startsWith("source."))
                .forEach(column -> stream.warn(
                        ENVELOPE + column,
                        "compares by the source's order, so a change whose transaction was open when a snapshot began"
                                + " can lose to the snapshot's row. Unless the source is idle then, give ts_ms"));
    }

    private static String path(Section stream, String key) {
        String path = stream.requiredText(key, "a path").strip();
        if (!PATH.matcher(path).matches()) {
            throw stream.invalid(
                    key, "expected op, ts_ms, ts_us, ts_ns, or a field of source or transaction, such as source.lsn");
        }
        return path;
    }

    private static Type type(String text) {
        Matcher decimal = DECIMAL.matcher(text.strip());
        if (decimal.matches()) {
            return new Type(Kind.DECIMAL, Integer.parseInt(decimal.group(1)));
        }
        for (Kind kind : Kind.values()) {
            if (kind != Kind.DECIMAL && kind.spelling().equalsIgnoreCase(text.strip())) {
                return new Type(kind, 0);
            }
        }
        throw new IllegalArgumentException("expected one of "
                + Arrays.stream(Kind.values()).map(Kind::spelling).collect(Collectors.joining(", ")));
    }
}
