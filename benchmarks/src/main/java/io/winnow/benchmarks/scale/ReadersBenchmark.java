package io.winnow.benchmarks.scale;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.cli.client.Target;
import io.winnow.cli.client.WinnowClient;
import io.winnow.table.state.Publication;
import io.winnow.table.state.TaskState;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** SQL and publishing on an upsert table of 10,000 small segments, most of which have a superseded row. */
public final class ReadersBenchmark implements Benchmark {
    private static final int POLL_MILLIS = 10;

    @Override
    public String name() {
        return "readers";
    }

    @Override
    public String summary() {
        return "SQL on 10,000 segments beside DuckDB on the bare files, and publishing them to Iceberg";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        try (OrdersCluster cluster = OrdersCluster.start(bench, new Orders(bench.scaled(10_000), 10))) {
            OrdersCluster.settle(OrdersCluster.quiet(bench), cluster);
            Disagreement.requireEqual(
                    "visible rows",
                    Long.toString(cluster.orders().validRows()),
                    value(cluster.client(), "SELECT count(*) FROM orders", ""));
            return List.of(
                    query(bench, cluster, "a sum over all segments", "true"),
                    query(bench, cluster, "a sum over one minute", "\"at\" < TIMESTAMPTZ '2024-01-01 00:01:00Z'"),
                    publishing(bench, cluster));
        }
    }

    /** DuckDB knows no bitmaps, so its answer is held to Winnow's under skipUpsert. */
    private static Figure query(Bench bench, OrdersCluster cluster, String what, String condition) throws Exception {
        String sum = "SELECT sum(cents) FROM %s WHERE " + condition;
        String stored = value(cluster.client(), sum.formatted(Orders.NAME), "skipUpsert=true");
        Path files = cluster.segmentFolder().resolve("*.parquet");
        List<Series> series = bench.withAtMost(1, 3)
                .inTurn(
                        new Contestant(
                                "Winnow",
                                folder ->
                                        Contestant.time(() -> value(cluster.client(), sum.formatted(Orders.NAME), ""))),
                        new Contestant(
                                "DuckDB",
                                folder -> Contestant.time(() -> {
                                    try (DuckDb duckDb = new DuckDb(2)) {
                                        Disagreement.requireEqual(
                                                what, stored, duckDb.value(sum.formatted(DuckDb.literal(files))));
                                    }
                                })));
        return Figure.ratio(what + ", time against DuckDB's", series.get(0), series.get(1));
    }

    private static Figure publishing(Bench bench, OrdersCluster cluster) throws Exception {
        WinnowClient client = cluster.client();
        Series first = Series.once("the first", "s", Contestant.time(() -> publish(client)));
        int[] appends = {0};
        Contestant later = new Contestant("after one append", folder -> {
            client.append(Orders.NAME, "application/x-ndjson", cluster.orders().update(appends[0]++));
            return Contestant.time(() -> publish(client));
        });
        return Figure.ratio(
                "publishing, time against the first",
                bench.withAtMost(0, 3).inTurn(later).get(0),
                first);
    }

    private static void publish(WinnowClient client) throws InterruptedException {
        String task = client.execute(new Target(Orders.NAME + "_REALTIME", Publication.TASK_TYPE), Map.of())
                .orElseThrow();
        TaskState state = TaskState.NOT_STARTED;
        while (!state.isFinal()) {
            Thread.sleep(POLL_MILLIS);
            state = client.task(Publication.TASK_TYPE, task).value().state();
        }
        Disagreement.requireEqual(task, TaskState.COMPLETED, state);
    }

    private static String value(WinnowClient client, String query, String options) {
        JsonNode answer = client.sql(query, options);
        Disagreement.requireEqual(query, "[]", answer.path("exceptions").toString());
        return answer.at("/resultTable/rows/0/0").asText();
    }
}
