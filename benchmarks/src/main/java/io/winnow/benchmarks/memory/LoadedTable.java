package io.winnow.benchmarks.memory;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.benchmarks.cluster.BenchCluster;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.workload.W;
import io.winnow.cli.client.Target;
import io.winnow.cluster.http.Calls;
import io.winnow.ingest.RowFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A table without keys that holds W, and holds it again after each job. */
record LoadedTable(BenchCluster cluster, String name, W w) {
    private static final String SCHEMA = """
            {"schemaName": "%s",
             "dimensionFieldSpecs": [
               {"name": "id", "dataType": "STRING"}, {"name": "channel", "dataType": "STRING"},
               {"name": "category", "dataType": "STRING"}, {"name": "city", "dataType": "STRING"},
               {"name": "url", "dataType": "STRING"}, {"name": "account", "dataType": "INT"}],
             "metricFieldSpecs": [
               {"name": "version", "dataType": "LONG"}, {"name": "quantity", "dataType": "INT"},
               {"name": "price", "dataType": "DOUBLE"}, {"name": "score", "dataType": "DOUBLE"},
               {"name": "amount", "dataType": "LONG"}],
             "dateTimeFieldSpecs": [{"name": "ts", "dataType": "LONG", "format": "1:MILLISECONDS:EPOCH"}]}""";

    private static final Duration REVERT_TIMEOUT = Duration.ofMinutes(10);

    interface Check {
        void of(List<Path> outputs) throws Exception;
    }

    static LoadedTable load(BenchCluster cluster, String name, W w) throws IOException {
        cluster.createTable(SCHEMA.formatted(name), """
                {"tableName": "%s", "tableType": "OFFLINE"}""".formatted(name));
        w.files().parallelStream().forEach(file -> {
            try {
                cluster.append(name, RowFormat.PARQUET, file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return new LoadedTable(cluster, name, w);
    }

    /** The seconds from the request to the last commit. */
    double run(Job job, Check check) throws Exception {
        double seconds = Contestant.time(() -> cluster.awaitCompleted(cluster.client()
                .execute(new Target(name + "_OFFLINE", "MergeRollupTask"), job.settings())
                .orElseThrow()));
        check.of(cluster.get("/tables/" + name + "/files").findValuesAsText("uri").stream()
                .map(uri -> Path.of(URI.create(uri)))
                .toList());
        revert();
        return seconds;
    }

    private void revert() {
        String segments = "/segments/" + name;
        for (Map.Entry<String, JsonNode> entry :
                cluster.get(segments + "/lineage").path("lineageEntries").properties()) {
            if (entry.getValue().path("state").asText().equals("COMPLETED")) {
                new Calls(REVERT_TIMEOUT)
                        .post(
                                Calls.uri(
                                        cluster.url(),
                                        segments + "/revertReplaceSegments",
                                        "segmentLineageEntryId",
                                        entry.getKey()),
                                Map.of());
            }
        }
    }
}
