package io.winnow.system.merge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.system.support.Api;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.ScriptedTask.View;
import io.winnow.system.support.TestTable;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No executor can change the visible rows by copying the wrong ones. */
class FaultyPluginTest extends OnSharedCluster {
    enum Fault {
        LEAVES_ONE_OUT(rows -> rows.subList(1, rows.size())),
        WRITES_ONE_TWICE(
                rows -> Stream.concat(rows.stream(), Stream.of(rows.get(0))).toList()),
        SWAPS_ONE_FOR_A_DOUBLE(rows ->
                Stream.concat(rows.stream().skip(1), Stream.of(rows.get(1))).toList());

        final TaskExecutor executor;

        Fault(UnaryOperator<List<Row>> choose) {
            executor = ScriptedTask.copying(View.VALID_ROWS, choose);
        }
    }

    @Test
    void aRowThatIsLeftOutStaysInItsInputAndIsReported() {
        TestTable table = upsertTable().withMerge("bufferTimePeriod", "2d").create();
        List<String> inputs = List.of(table.append("a,1,x", "b,1,x"), table.append("c,1,x"));

        String id = table.startRewrite(inputs, Fault.LEAVES_ONE_OUT.executor);
        JsonNode task = api().awaitTask(id);

        assertThat(task.get("state").asText()).isEqualTo("FAILED");
        assertThat(task.at("/subtasks/0/error").asText()).contains("left out", "1 in " + inputs.get(0));
        Api.waitFor("the report in the log")
                .untilAsserted(() -> assertThat(cluster.logs().lines())
                        .anySatisfy(line -> assertThat(line).startsWith("ERROR").contains(id, inputs.get(0))));
        assertThat(table.visible()).containsExactlyInAnyOrder("a=x", "b=x", "c=x");
        table.mergeUntilAtRest();
        assertThat(table.segments())
                .containsExactly(inputs.get(0), TestTable.outputs(task).get(0));
        assertThat(table.visible()).containsExactlyInAnyOrder("a=x", "b=x", "c=x");
    }

    @Test
    void rowsCopiedInSpiteOfTheBitmapsStayHidden() {
        TestTable table = upsertTable().create();
        List<String> inputs = List.of(table.append("a,1,old", "b,1,old", "c,1,old"), table.append("a,1,new"));
        table.append("b,2,DEL");
        TaskExecutor reversed = ScriptedTask.copying(View.ALL_ROWS, rows -> {
            Collections.reverse(rows);
            return rows;
        });

        String output = TestTable.outputs(api().awaitCompleted(table.startRewrite(inputs, reversed)))
                .get(0);

        assertThat(table.metadata(output).get("segment.total.docs").asInt()).isEqualTo(4);
        assertThat(table.replicas().agreedBitmaps().get(output)).containsExactly(0, 1);
        assertThat(table.visible()).containsExactlyInAnyOrder("a=new", "c=old");
    }

    @Test
    void aRowThatIsWrittenTwiceShowsOnce() {
        TestTable table = upsertTable().create();
        List<String> inputs = List.of(table.append("a,1,x"), table.append("b,1,x"));

        api().awaitCompleted(table.startRewrite(inputs, Fault.WRITES_ONE_TWICE.executor));

        assertThat(table.visible()).containsExactlyInAnyOrder("a=x", "b=x");
    }

    @ParameterizedTest
    @EnumSource(Fault.class)
    void withoutKeysAFaultyRewriteCommitsNothing(Fault fault) {
        TestTable table = keylessTable().create();
        List<String> inputs = List.of(table.append("a,1,x", "b,1,x"), table.append("c,1,x"));

        JsonNode task = api().awaitTask(table.startRewrite(inputs, fault.executor));

        assertThat(task.get("state").asText()).isEqualTo("FAILED");
        assertThat(task.at("/subtasks/0/error").asText()).contains("Nothing was committed");
        assertThat(table.segments()).isEqualTo(inputs);
        assertThat(table.visible()).containsExactly("a=x", "b=x", "c=x");
    }
}
