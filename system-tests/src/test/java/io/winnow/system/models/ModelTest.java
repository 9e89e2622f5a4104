package io.winnow.system.models;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Cli;
import io.winnow.system.support.Gate;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** Tests that start the work on a table in different ways. */
abstract class ModelTest extends OnSharedCluster {
    Cli winnow() {
        return new Cli(api().url());
    }

    /** Creates the table with two segments that can be merged, and whose valid rows are counted. */
    TestTable withTwoSegments(TestTable table) {
        table.create().append("a,1,x", "b,1,x");
        api().awaitInformedPlan(table.name(), Api.MERGE);
        table.append("a,2,y");
        return table;
    }

    /** Newest first. */
    List<JsonNode> tasks(TestTable table) {
        return Api.items(api().get("/tasks?tableName=" + table.name()).ok().json());
    }

    /** Watches over several passes of the scheduler and the dispatcher. */
    static void staysTrue(String what, Callable<Boolean> condition) {
        Api.waitFor(what)
                .during(Duration.ofMillis(700))
                .failFast(() -> !condition.call())
                .until(() -> true);
    }

    /** A task on the table's segments whose executor waits at the gate, and then fails. */
    static String failingTask(TestTable table, Gate gate) {
        return table.startRewrite(table.segments(), context -> {
            gate.pass();
            throw new IllegalStateException("broken\n\u001B[2Jon purpose");
        });
    }
}
