package io.winnow.cluster.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.Step;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FeedTest {
    private static final Schema SCHEMA = SchemaParser.parse(json("""
            {"schemaName": "t", "dimensionFieldSpecs": [{"name": "id", "dataType": "STRING"}]}
            """), null).value();

    private final Random random = new Random(1);

    @Test
    void aRestartTellsTheSegmentsThatEitherSnapshotWasTakenOf() {
        LogState log = LogState.empty("t-1").withSchema(SCHEMA);
        TableState table = TableState.empty(
                "id",
                0,
                TableConfigParser.parse(json("{\"tableName\": \"t\", \"tableType\": \"OFFLINE\"}"), SCHEMA)
                        .value(),
                Instant.EPOCH);
        Feed.Position nothing = new Feed.Position(new PartitionId(TableRef.of(table), 0), Feed.Position.NOTHING);
        Map<Long, List<Segment>> history = new HashMap<>();
        for (long version = 1; version < 2_000; version++) {
            table = afterAnyCommit(table, version);
            history.put(
                    version,
                    table.segmentsInOrder().stream()
                            .filter(segment -> segment.partition() == 0)
                            .toList());
            if (random.nextInt(10) == 0) {
                // Its server may be behind.
                long taken = random.nextLong(table.partition(0).snapshotVersion(), version) + 1;
                table = table.withSnapshot(0, new SnapshotRef(taken, "file", Instant.EPOCH), List.of());
            }

            Feed feed = Feed.of(log, table, nothing);

            for (SnapshotRef snapshot : feed.snapshots()) {
                assertThat(feed.segmentsAt(snapshot.version()))
                        .containsExactlyInAnyOrderElementsOf(history.get(snapshot.version()));
            }
        }
    }

    /** There are few names, so that each is used again and again, even by the commit that frees it. */
    private TableState afterAnyCommit(TableState table, long version) {
        String name = "s" + random.nextInt(8);
        int partition = random.nextInt(2);
        List<Segment> fresh = List.of(new Segment(
                "id" + version, name, partition, 0, version, 1, 1, 7, "f", null, version, Instant.EPOCH, Map.of()));
        if (table.segments().containsKey(name)) {
            TableState dropped = table.withDropped(version, table.segmentsNamed(List.of(name)));
            return random.nextBoolean() ? dropped : dropped.withAdded(version, fresh);
        }
        List<String> inputs = Segment.names(table.segmentsOf(partition));
        return inputs.isEmpty() || random.nextBoolean()
                ? table.withAdded(version, fresh)
                : table.withMoved(new Step.Moved(version, inputs, fresh, "sources"), 0);
    }

    private static JsonNode json(String text) {
        return ConfigJson.read(text.getBytes(UTF_8), ErrorCode.INVALID_REQUEST);
    }
}
