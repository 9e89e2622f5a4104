package io.winnow.system.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.KafkaBroker;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that Debezium made from PostgreSQL go through a broker into the table of the manual's page. */
class DebeziumTest extends OnSharedCluster {
    private static final Path CAPTURED = Path.of("..", "ingest", "src", "test", "resources", "debezium");
    private static final ManualPage PAGE = new ManualPage("decoders.md");
    private static final int SNAPSHOT_ROWS = 4;
    private static final String SCHEMA = """
            {"schemaName": "%s", "primaryKeyColumns": ["id"], "dimensionFieldSpecs": [
              {"name": "id", "dataType": "INT"}, {"name": "customer", "dataType": "STRING", "notNull": true},
              {"name": "quantity", "dataType": "INT"}, {"name": "price", "dataType": "BIG_DECIMAL", "scale": 2},
              {"name": "weight", "dataType": "BIG_DECIMAL", "scale": 4}, {"name": "ratio", "dataType": "DOUBLE"},
              {"name": "paid", "dataType": "BOOLEAN"}, {"name": "due", "dataType": "TIMESTAMP"},
              {"name": "slot", "dataType": "STRING"}, {"name": "packed", "dataType": "TIMESTAMP"},
              {"name": "shipped", "dataType": "TIMESTAMP"}, {"name": "token", "dataType": "UUID"},
              {"name": "label", "dataType": "BYTES"}, {"name": "details", "dataType": "JSON"},
              {"name": "tags", "dataType": "STRING", "singleValueField": false},
              {"name": "fees", "dataType": "DOUBLE", "singleValueField": false},
              {"name": "changed", "dataType": "LONG"}, {"name": "deleted", "dataType": "BOOLEAN"}],
             "dateTimeFieldSpecs": [{"name": "placed", "dataType": "TIMESTAMP", "format": "TIMESTAMP"}]}""";

    private final KafkaBroker broker = KafkaBroker.shared();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void endsEqualToItsSourceTable(boolean withSchemas) throws IOException {
        List<String> source = sourceTable();
        String topic = "shop.public.orders." + withSchemas;
        broker.createTopic(topic, 2);
        createOrders(topic, withSchemas);
        List<String> messages =
                Files.readAllLines(CAPTURED.resolve(withSchemas ? "orders-with-schemas.tsv" : "orders.tsv"));
        long events = messages.stream().filter(line -> !line.endsWith("\tnull")).count();

        send(topic, messages.subList(0, SNAPSHOT_ROWS), SNAPSHOT_ROWS);
        assertThat(rows("orders")).hasSize(SNAPSHOT_ROWS);
        send(topic, messages.subList(SNAPSHOT_ROWS, messages.size()), events - SNAPSHOT_ROWS);
        assertThat(rows("orders")).isEqualTo(source);

        assertThat(api().scheduleUntilAtRest("orders", Api.MERGE)).isNotEmpty();
        assertThat(storedRows()).isLessThan(events);
        assertThat(rows("orders")).isEqualTo(source);

        // A connector that restarts sends again. Neither old values nor deleted rows may come back.
        send(topic, messages.subList(0, SNAPSHOT_ROWS), SNAPSHOT_ROWS);
        assertThat(rows("orders")).isEqualTo(source);
    }

    /** What PostgreSQL printed, in an export's spelling. */
    private List<String> sourceTable() throws IOException {
        api().createSchema(SCHEMA.formatted("source"));
        api().createTable("{\"tableName\": \"source\", \"tableType\": \"OFFLINE\"}");
        api().append("source", Files.readString(CAPTURED.resolve("orders-final.jsonl")));
        List<String> rows = rows("source");
        assertThat(rows).hasSize(5);
        return rows;
    }

    private void createOrders(String topic, boolean withSchemas) {
        JsonNode config = Api.json(PAGE.json(0));
        ObjectNode stream = (ObjectNode) config.at("/ingestionConfig/streamIngestionConfig/streamConfigMaps/0");
        stream.put("stream.kafka.topic.name", topic)
                .put("stream.kafka.broker.list", broker.address())
                .put("stream.commit.interval", "100");
        if (withSchemas) {
            stream.put("stream.kafka.decoder.prop.envelope.changed", "source.lsn");
        } else {
            stream.setAll((ObjectNode) Api.json(PAGE.json(1)));
        }
        api().createSchema(SCHEMA.formatted("orders"));
        assertThat(api().createTable(config.toString()).path("unrecognizedProperties"))
                .isEmpty();
    }

    private void send(String topic, List<String> lines, long newRows) {
        long expected = storedRows() + newRows;
        broker.send(lines.stream()
                .map(line -> line.split("\t"))
                .map(parts -> new ProducerRecord<>(
                        topic, parts[0].getBytes(UTF_8), parts[1].equals("null") ? null : parts[1].getBytes(UTF_8)))
                .toList());
        Api.waitFor(expected + " stored rows").until(this::storedRows, rows -> rows == expected);
    }

    private long storedRows() {
        return api().segments("orders").stream()
                .mapToLong(segment -> api().get("/segments/orders/" + segment + "/metadata")
                        .ok()
                        .json()
                        .get("segment.total.docs")
                        .asLong())
                .sum();
    }

    /** As text, so that no decimal is rounded on the way. */
    private List<String> rows(String table) {
        return api().getWhenReady("/tables/" + table + "/rows")
                .text()
                .lines()
                .map(row -> row.replaceAll("\"(changed|deleted)\":\\w+,", ""))
                .sorted()
                .toList();
    }
}
