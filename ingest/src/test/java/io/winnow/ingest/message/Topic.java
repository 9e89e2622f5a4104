package io.winnow.ingest.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.ingest.StagedSegment;
import io.winnow.ingest.Staging;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.config.DecoderConfig;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.value.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A decoder, set up from JSON as a user's would be. Single quotes stand for double ones. */
final class Topic {
    final List<Field> fields;
    final MessageDecoder decoder;
    private final Schema schema;
    private final TableConfig config;

    /** @param props each a name, "=" and a value */
    Topic(String schemaJson, String settings, String decoderClass, String... props) {
        schema = SchemaParser.parse(json("{'schemaName':'t'," + schemaJson + "}"), null)
                .value();
        ObjectNode table =
                json("{'tableName':'t','tableType':'REALTIME'" + (settings.isEmpty() ? "" : ",") + settings + "}");
        ObjectNode stream = table.withObject("/tableIndexConfig/streamConfigs")
                .put("streamType", "kafka")
                .put("stream.kafka.topic.name", "t")
                .put("stream.kafka.broker.list", "127.0.0.1:9092")
                .put(DecoderConfig.CLASS_NAME, decoderClass);
        for (String prop : props) {
            String[] parts = prop.split("=", 2);
            stream.put(DecoderConfig.PREFIX + parts[0], parts[1]);
        }
        config = TableConfigParser.parse(table, schema).value();
        fields = config.ingestion().transforms().layout(schema);
        decoder = MessageDecoder.of(config.ingestion().stream().decoder(), config, new ColumnMatcher(fields));
    }

    private static ObjectNode json(String text) {
        return (ObjectNode) ConfigJson.read(text.replace('\'', '"').getBytes(UTF_8), ErrorCode.INVALID_REQUEST);
    }

    /** Each row's values that are not null, as text. */
    List<Map<String, String>> rows(String key, String value) {
        return decoder.decode(bytes(key), bytes(value)).stream()
                .map(this::named)
                .toList();
    }

    List<Map<String, String>> rows(String value) {
        return rows(null, value);
    }

    /** As {@link #rows}, once the table's transforms, filter and rules have run and the rows are in a file. */
    List<Map<String, String>> stored(Path scratch, String key, String value) throws IOException {
        List<Map<String, String>> rows = new ArrayList<>();
        try (Staging staging = new Staging(schema, config, ReadOptions.NONE, scratch)) {
            for (Object[] row : decoder.decode(bytes(key), bytes(value))) {
                staging.add(row);
            }
            for (StagedSegment segment : staging.finish().segments()) {
                try (SegmentReader reader = SegmentReader.open(segment.file().path())) {
                    for (RowCursor cursor = reader.read(schema.columns(), null); cursor.next(); ) {
                        rows.add(named(cursor.row()));
                    }
                }
            }
        }
        return rows;
    }

    private Map<String, String> named(Object[] row) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int index = 0; index < row.length; index++) {
            if (row[index] != null) {
                values.put(fields.get(index).name(), Values.toText(row[index]));
            }
        }
        return values;
    }

    String refusal(String key, String value) {
        return refusal(bytes(key), bytes(value));
    }

    String refusal(String value) {
        return refusal(null, value);
    }

    String refusal(byte[] key, byte[] value) {
        WinnowException refusal = catchThrowableOfType(WinnowException.class, () -> decoder.decode(key, value));
        assertThat(refusal).as("a refusal").isNotNull();
        assertThat(refusal.getMessage()).doesNotContain("java.", "Exception", "`", "\n", "cannot be read: null");
        return refusal.getMessage();
    }

    static byte[] bytes(String text) {
        return text == null || text.equals("null")
                ? null
                : text.replace('\'', '"').getBytes(UTF_8);
    }
}
