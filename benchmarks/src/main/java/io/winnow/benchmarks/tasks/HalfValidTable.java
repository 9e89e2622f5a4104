package io.winnow.benchmarks.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.benchmarks.cluster.BenchCluster;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.benchmarks.workload.Validity;
import io.winnow.benchmarks.workload.W;
import io.winnow.cli.client.Answers;
import io.winnow.ingest.RowFormat;
import io.winnow.segment.MergeInput;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * The folder of a stopped cluster, in which W is an upsert table whose keys have been half overwritten. A task changes
 * the table, so each runs on a copy.
 *
 * @param inputs W's segments as the table stores them, and their valid rows
 * @param mergedRows those rows
 * @param tableRows those and the rows that overwrote the others
 */
record HalfValidTable(
        Path dataDir, List<MergeInput> inputs, DuckDb.Digest mergedRows, DuckDb.Digest tableRows, DuckDb duckDb) {
    private static final String TABLE = "w";
    private static final String TASK_TYPE = "UpsertCompactMergeTask";
    private static final String CONFIG = """
            {"tableName": "%s", "tableType": "REALTIME",
             "upsertConfig": {"mode": "FULL", "comparisonColumns": ["ts"]},
             "task": {"taskTypeConfigsMap": {"%s": {"bufferTimePeriod": "0s"}}}}
            """.formatted(TABLE, TASK_TYPE);

    static HalfValidTable load(W w, Path folder, DuckDb duckDb) throws Exception {
        List<MergeInput> valid = Validity.uniform(w, 0.5);
        Path updates = folder.resolve("updates.parquet");
        duckDb.execute("COPY (SELECT id, ts + 1 AS ts FROM (" + DuckDb.validRowsOf(others(valid, w.rowsPerFile()))
                + ")) TO " + DuckDb.literal(updates));
        Path dataDir = folder.resolve("cluster");
        List<MergeInput> inputs = new ArrayList<>();
        try (BenchCluster cluster = BenchCluster.start(dataDir, Map.of())) {
            cluster.createTable(schema(), CONFIG);
            for (Path file : w.files()) {
                cluster.append(TABLE, RowFormat.PARQUET, file);
            }
            for (JsonNode file : cluster.get("/tables/" + TABLE + "/files").path("files")) {
                inputs.add(new MergeInput(
                        Path.of(URI.create(file.path("uri").asText())),
                        valid.get(inputs.size()).validDocIds()));
            }
            cluster.append(TABLE, RowFormat.PARQUET, updates);
            awaitSnapshot(cluster);
        }
        String merged = DuckDb.validRowsOf(valid);
        String all = "(" + merged + ") UNION ALL BY NAME " + DuckDb.rowsOf(List.of(updates));
        return new HalfValidTable(dataDir, inputs, duckDb.digest(merged), duckDb.digest(all), duckDb);
    }

    /** Seconds from the request to schedule until the commit. */
    double runTask(Path folder) throws Exception {
        Path copy = folder.resolve("cluster");
        copyTo(copy);
        NoOpTask plugin = new NoOpTask();
        try (BenchCluster cluster = BenchCluster.start(copy, Map.of(), 1, 1, List.of(plugin))) {
            awaitSnapshot(cluster);
            // The first task of a cluster also opens its connections.
            NoOpTable.create(cluster, plugin, "one", 1).runTask();
            System.gc();
            double seconds = Contestant.time(() -> cluster.awaitCompleted(cluster.schedule(TABLE, TASK_TYPE)));
            check(cluster, folder);
            return seconds;
        }
    }

    private void check(BenchCluster cluster, Path folder) throws Exception {
        List<Answers.ListedFile> files = cluster.client().files(TABLE);
        Disagreement.requireEqual(
                "Rows in the segments that still have a valid one",
                tableRows.rows(),
                files.stream()
                        .filter(file -> file.validRows() > 0)
                        .mapToLong(Answers.ListedFile::rows)
                        .sum());
        Path rows = cluster.export(TABLE, folder.resolve("rows.parquet"));
        Disagreement.requireEqual("The table's rows", tableRows, duckDb.digest(DuckDb.rowsOf(List.of(rows))));
    }

    /** A read waits for the server's fold, and a plan for a snapshot of it. */
    private static void awaitSnapshot(BenchCluster cluster) {
        cluster.client().files(TABLE);
        Disagreement.requireEqual(
                "The problems of a plan",
                List.of(),
                cluster.client().plan(TABLE, TASK_TYPE, Map.of()).value().problems());
    }

    /** Segments never change, so a link will do. It also leaves the disk nothing to write while the task runs. */
    private void copyTo(Path copy) throws IOException {
        try (Stream<Path> tree = Files.walk(dataDir)) {
            for (Path path : tree.toList()) {
                Path target = copy.resolve(dataDir.relativize(path));
                if (path.toString().endsWith(".parquet")) {
                    Files.createLink(target, path);
                } else {
                    Files.copy(path, target);
                }
            }
        }
    }

    private static List<MergeInput> others(List<MergeInput> inputs, long rows) {
        return inputs.stream()
                .map(input -> new MergeInput(input.file(), RoaringBitmap.flip(input.validDocIds(), 0, rows)))
                .toList();
    }

    private static String schema() throws IOException {
        return Json.MAPPER.writeValueAsString(Map.of(
                "schemaName",
                TABLE,
                "primaryKeyColumns",
                List.of("id"),
                "dimensionFieldSpecs",
                W.COLUMNS.stream()
                        .map(column -> Map.of("name", column.name(), "dataType", column.type()))
                        .toList()));
    }
}
