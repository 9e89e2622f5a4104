package io.winnow.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.ingest.StagedSegment;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.TableType;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.Decision;
import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.StreamConfig.StartingPoint;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.ConfigEdit;
import io.winnow.table.state.LogState;
import io.winnow.table.state.StreamClaim;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A log in memory, whose commits pass the real checks, and whose batches pass through the real archive. */
final class MemoryLedger implements Ledger {
    enum Fault {
        NONE,
        LOSE_REQUEST,
        LOSE_REPLY
    }

    private static final Schema SCHEMA = SchemaParser.parse(json("""
            {"schemaName": "events", "dimensionFieldSpecs": [{"name": "n", "dataType": "LONG"}]}"""), null).value();

    final List<Long> rows = new ArrayList<>();
    final List<RejectedMessage> rejected = new ArrayList<>();
    LogState state = LogState.empty("events-1");
    Supplier<Fault> faults = () -> Fault.NONE;
    Report lastReport;
    int batches;

    private final Path folder;

    MemoryLedger(Path folder) {
        this.folder = folder;
        apply((state, now) -> List.of(new Change.ConfigureSchema(SCHEMA)));
        configure("events", 0);
    }

    /** As a table write does when it cannot ask the broker. */
    void configure(String topic, int epoch) {
        TableConfig config =
                TableConfigParser.parse(json("""
                {"tableName": "events", "tableType": "REALTIME", "tableIndexConfig": {"streamConfigs": {
                  "streamType": "kafka", "stream.kafka.topic.name": "%s", "stream.kafka.broker.list": "unused:1",
                  "stream.kafka.decoder.class.name": "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder"}}}
                """.formatted(topic)), SCHEMA).value();
        TableState before = state.tables().get(TableType.REALTIME);
        List<Change> changes = new ArrayList<>(List.of(
                new Change.ConfigureTable("t1", epoch, config),
                new Change.AnnotateEdit(TableType.REALTIME, new ConfigEdit.Audit(null, null, "test"))));
        if (StreamSteps.needsStart(before, config.ingestion().stream())) {
            changes.add(StreamSteps.open(before, topic, StartingPoint.SMALLEST, null));
        }
        apply((state, now) -> changes);
    }

    TableState table() {
        return state.table(TableType.REALTIME);
    }

    StreamSteps steps() {
        return new StreamSteps(TableRef.of(table()));
    }

    StreamClaim claim() {
        return StreamClaim.of(state, table()).orElseThrow();
    }

    Map<Integer, Long> offsets() {
        return table().upkeep().stream().offsets(table());
    }

    void apply(Decision decision) {
        List<Change> changes = decision.decide(state, Instant.EPOCH);
        if (!changes.isEmpty()) {
            state = state.advanced("c", Instant.EPOCH);
            changes.forEach(change -> state = change.applyTo(state));
        }
    }

    @Override
    public Assignment sync(Report report) {
        lastReport = report;
        return Assignment.of(state, report);
    }

    @Override
    public void found(Finding finding) {
        apply(StreamSteps.found(finding.claim(), finding.found()));
    }

    @Override
    public void commit(StreamBatch sent) throws IOException {
        Fault fault = faults.get();
        if (fault != Fault.LOSE_REQUEST) {
            Path received = Files.createTempDirectory(folder, "received");
            sent.writeTo(received.resolve("zip"));
            StreamBatch batch = StreamBatch.read(Files.newInputStream(received.resolve("zip")), received);
            apply(StreamSteps.batch(
                    batch.claim(), new AppendRows(batch.claim().table(), List.of(), batch.cursors(), null)));
            batches++;
            rejected.addAll(batch.rejected());
            for (StagedSegment segment : batch.segments()) {
                read(segment.file().path());
            }
        }
        if (fault != Fault.NONE) {
            throw new WinnowException(ErrorCode.NOT_READY, "No answer.");
        }
    }

    private void read(Path file) throws IOException {
        try (SegmentReader reader = SegmentReader.open(file)) {
            RowCursor cursor = reader.read(SCHEMA.columns(), null);
            while (cursor.next()) {
                rows.add((Long) cursor.row()[0]);
            }
        }
    }

    private static JsonNode json(String text) {
        return ConfigJson.read(text.getBytes(UTF_8), ErrorCode.INVALID_REQUEST);
    }
}
