package io.winnow.system.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Marks;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestTable;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What is in the files after a schema change or under another codec, as DuckDB finds it. */
class ColumnsAndCodecsTest extends OnSharedCluster {
    private static final TaskExecutor MERGE = context -> new TaskResult("merged", context.merge(OutputLimits.NONE));
    private static final String PAYLOAD = "{\"name\":\"payload\",\"dataType\":\"STRING\"},";

    @Test
    void columnsAreDroppedAndWidenedUnderARunningAppendAndSubtask() throws SQLException {
        TestTable table = upsertTable()
                .withColumn("{\"name\": \"n\", \"dataType\": \"INT\"}")
                .with("/task/taskTypeConfigsMap/PurgeTask/predicate", "payload = 'spam'")
                .create();
        String wide = table.schemaJson().replace("\"INT\"", "\"LONG\"");
        String dropped = wide.replace(PAYLOAD, "");
        String path = "/schemas/" + table.name();
        String first = append(table, "a", 1);

        assertThat(api().put(path, dropped).error(400, "UNSAFE_CHANGE")).contains("payload", "force=true");
        assertThat(api().put(path + "?force=true", dropped).error(400, "INVALID_SCHEMA"))
                .contains("PurgeTask", "predicate", "payload");
        assertThat(table.visible()).containsExactly("a=old");
        table.with("/task/taskTypeConfigsMap/PurgeTask/executionMode", "DEFERRED")
                .putConfig()
                .ok();
        api().awaitInformedPlan(table.name(), "PurgeTask");
        String planned = api().schedule(table.name(), "PurgeTask").orElseThrow();
        table.with("/task/taskTypeConfigsMap/PurgeTask/predicate", "n < 0")
                .putConfig()
                .ok();
        assertThat(api().put(path + "?force=true", dropped).error(400, "INVALID_SCHEMA"))
                .contains(planned, "payload");
        api().put("/tasks/task/" + planned + "/cancel", "").ok();

        Gate executor = cluster.store().gate();
        String running = table.startRewrite(List.of(first), context -> {
            executor.pass();
            return MERGE.execute(context);
        });
        executor.awaitArrival();
        Gate storing = cluster.store().holdFirst(Moment.BEFORE_PUT, "/segments/");
        CompletableFuture<String> appending = CompletableFuture.supplyAsync(() -> append(table, "b", 2));
        storing.awaitArrival();
        api().put(path + "?force=true", dropped).ok();
        api().put(path, wide).ok();
        storing.open();
        executor.open();
        String copy = TestTable.outputs(api().awaitCompleted(running)).get(0);
        List<String> segments = List.of(copy, appending.join(), append(table, "c", 1L << 40));

        String rows = """
                key,seq,deleted,n,payload
                a,1,,1,
                b,1,,2,
                c,1,,1099511627776,old""";
        assertThat(csv(table)).containsExactlyInAnyOrderElementsOf(rows.lines().toList());
        assertThat(segments).map(segment -> mark(table, segment, Marks.COLUMNS)).containsExactly("", "", "3");

        String merged = rewrite(table, segments, MERGE).get(0);

        assertThat(csv(table)).containsExactlyElementsOf(rows.lines().toList());
        assertThat(mark(table, merged, Marks.COLUMNS)).isEqualTo("3");
        assertThat(inFile(table, merged, "SELECT concat_ws(' ', field_id, name, type) FROM parquet_schema(?) OFFSET 1"))
                .containsExactly(
                        "1 key BYTE_ARRAY", "2 seq INT64", "4 deleted BOOLEAN", "5 n INT64", "6 payload BYTE_ARRAY");
    }

    @Test
    void ofADropAndAConfigThatNeedsTheColumnTheSecondToCommitIsRefused() {
        TestTable table = keylessTable().create();
        Supplier<Reply> drop =
                () -> api().put("/schemas/" + table.name(), table.schemaJson().replace(PAYLOAD, ""));
        table.with("/task/taskTypeConfigsMap/PurgeTask/predicate", "payload = 'spam'");

        assertThat(racing(drop, table::putConfig).error(400, "INVALID_TABLE_CONFIG"))
                .contains("payload");
        table.putSchema().ok();
        assertThat(racing(table::putConfig, drop).error(400, "INVALID_SCHEMA")).contains("payload");
    }

    /** The second write passes its own checks while the first one's commit is being stored. */
    private Reply racing(Supplier<Reply> first, Supplier<Reply> second) {
        Gate storing = cluster.store().holdFirst(Moment.BEFORE_PUT, ".proposal");
        CompletableFuture<Reply> winner = CompletableFuture.supplyAsync(first);
        storing.awaitArrival();
        CompletableFuture<Reply> loser = CompletableFuture.supplyAsync(second);
        Api.waitFor("the second write to wait for the committer")
                .until(() -> Thread.getAllStackTraces().entrySet().stream()
                        .filter(thread -> thread.getKey().getState() == Thread.State.BLOCKED)
                        .anyMatch(thread ->
                                Arrays.toString(thread.getValue()).matches(".*TableLog.commit\\(.*Definitions.put.*")));
        storing.open();
        winner.join().ok();
        return loser.join();
    }

    @Test
    void aCodecHoldsThroughTheSortAndTheNextRewrite() throws SQLException {
        TestTable table = upsertTable()
                .with("/tableIndexConfig/sortedColumn", List.of("payload"))
                .create();
        String input = table.append("a,1,z", "b,1,a");

        List<String> sorted = rewrite(table, List.of(input), context -> {
            context.compressWith(Codec.parse("lz4"));
            return MERGE.execute(context);
        });
        assertCodec(table, sorted.get(0), "lz4", "LZ4_RAW");

        List<String> inherited =
                rewrite(table, sorted, ScriptedTask.copying(ScriptedTask.View.VALID_ROWS, rows -> rows));
        assertCodec(table, inherited.get(0), "lz4", "LZ4_RAW");
        table.append("a,2,new");
        assertThat(table.visible()).containsExactly("b=a", "a=new");
    }

    @Test
    void aCodecHoldsThroughTheSplitIntoPartitions() throws SQLException {
        TestTable table = keylessTable().create();
        String input = table.append("a,1,x", "b,2,y");
        api().createTable(table.with("/tableType", "OFFLINE")
                .with("/task", Map.of())
                .with(
                        "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/seq",
                        Map.of("functionName", "Modulo", "numPartitions", 2))
                .configJson());

        table.script(List.of(List.of(input)), context -> {
            context.compressWith(Codec.parse("gzip"));
            try (RowReader rows = context.readValidRows();
                    RowWriter writer = context.writeOfflineRows(OutputLimits.NONE)) {
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    writer.write(row);
                }
                return new TaskResult("moved", writer.finish());
            }
        });
        List<String> parts = TestTable.outputs(api().awaitCompleted(table.scheduleScript()));

        assertThat(parts).hasSize(2);
        for (String part : parts) {
            assertCodec(table, part, "gzip", "GZIP");
        }
        assertThat(table.visible()).containsExactlyInAnyOrder("a=x", "b=y");
    }

    private String append(TestTable table, String key, long number) {
        String row = "{\"key\": \"%s\", \"seq\": 1, \"payload\": \"old\", \"n\": %d}".formatted(key, number);
        return api().append(table.name(), row).at("/segments/0").asText();
    }

    private List<String> csv(TestTable table) {
        return api().getWhenReady(table.path() + "/rows?format=csv")
                .text()
                .lines()
                .toList();
    }

    private List<String> rewrite(TestTable table, List<String> inputs, TaskExecutor executor) {
        return TestTable.outputs(api().awaitCompleted(table.startRewrite(inputs, executor)));
    }

    private static void assertCodec(TestTable table, String segment, String mark, String inParquet)
            throws SQLException {
        assertThat(mark(table, segment, Marks.CODEC)).isEqualTo(mark);
        assertThat(inFile(table, segment, "SELECT DISTINCT compression FROM parquet_metadata(?)"))
                .containsExactly(inParquet);
    }

    private static String mark(TestTable table, String segment, String key) {
        return Api.json(table.metadata(segment).get("custom.map").asText())
                .path(key)
                .asText();
    }

    private static List<String> inFile(TestTable table, String segment, String select) throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement statement = duckDb.prepareStatement(select)) {
            statement.setString(1, table.file(segment).toString());
            List<String> values = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }
}
