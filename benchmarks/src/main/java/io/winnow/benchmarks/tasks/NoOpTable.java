package io.winnow.benchmarks.tasks;

import io.winnow.benchmarks.cluster.BenchCluster;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import java.io.IOException;
import java.util.stream.IntStream;

/** A table of one-row segments, each of which is one subtask of a {@link NoOpTask}. */
record NoOpTable(BenchCluster cluster, NoOpTask plugin, String name, int segments) {
    static NoOpTable create(BenchCluster cluster, NoOpTask plugin, String name, int segments) throws IOException {
        cluster.createTable("""
                {"schemaName": "%s", "dimensionFieldSpecs": [{"name": "n", "dataType": "INT"}]}
                """.formatted(name), """
                {"tableName": "%s", "tableType": "OFFLINE", "task": {"taskTypeConfigsMap": {"%s": {}}}}
                """.formatted(name, NoOpTask.TYPE));
        IntStream.range(0, segments).parallel().forEach(row -> cluster.appendJsonLines(name, "{\"n\": " + row + "}"));
        return new NoOpTable(cluster, plugin, name, segments);
    }

    /** Seconds from the request to schedule until the last commit. */
    double runTask() throws Exception {
        long before = plugin.executions();
        double seconds = Contestant.time(() -> cluster.awaitCompleted(cluster.schedule(name, NoOpTask.TYPE)));
        Disagreement.requireEqual("Subtasks that Winnow ran", (long) segments, plugin.executions() - before);
        return seconds;
    }
}
