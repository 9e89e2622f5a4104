package io.winnow.system.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.Marks;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.Api;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the framework does to the outputs of any task type, whatever its executor did. */
class EveryRewriteTest extends OnSharedCluster {
    private static final TaskExecutor MERGE = context -> new TaskResult("merged", context.merge(OutputLimits.NONE));

    @Test
    void theSortedColumnHoldsForAMergeAndKeysFollowTheirRows() {
        TestTable table = sorted(upsertTable());
        table.append("a,1,z", "b,1,m", "c,1,gone");
        table.append("d,1,k", "c,2,a");

        table.mergeUntilAtRest();
        assertThat(table.visible()).containsExactly("c=a", "d=k", "b=m", "a=z");

        table.append("d,2,new");
        assertThat(table.visible()).containsExactly("c=a", "b=m", "a=z", "d=new");
    }

    @Test
    void theSortedColumnHoldsForRowsThatAPluginWroteInAnotherOrder() {
        TestTable table = sorted(upsertTable());
        String input = table.append("a,1,z", "b,1,a", "c,1,m");

        api().awaitCompleted(table.startRewrite(
                List.of(input), ScriptedTask.copying(ScriptedTask.View.VALID_ROWS, rows -> rows)));
        table.append("a,2,new");

        assertThat(table.visible()).containsExactly("b=a", "c=m", "a=new");
    }

    @Test
    void outputsInheritWhatAllInputsSayAndLayoutOnlyFromASingleInput() {
        TestTable table = keylessTable().create();
        String first = noted(table, table.append("a,1,x"), Map.of("Other.same", "1", "Other.differs", "1"));
        String second = noted(table, table.append("b,1,x"), Map.of("Other.same", "1", "Other.differs", "2"));

        String copy = merged(table, first);
        assertThat(marks(table, copy))
                .containsOnlyKeys("Other.same", "Other.differs", "layout.order", Marks.LAST_WRITE);
        assertThat(marks(table, merged(table, copy, second))).containsOnlyKeys("Other.same", Marks.LAST_WRITE);
    }

    @Test
    void outputsThatDoNotAddUpOrLeaveTheirPartitionCommitNothing() {
        TestTable table = keylessTable()
                .with(
                        "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/seq",
                        Map.of("functionName", "Modulo", "numPartitions", 2))
                .create();
        TaskExecutor firstThrice = context -> {
            Output first = context.merge(new OutputLimits(1, Long.MAX_VALUE)).get(0);
            return new TaskResult("merged", List.of(first, first, first));
        };

        assertThat(refusalOf(table, combining(2, 2))).contains("hold 3 rows", "left out 1");
        assertThat(refusalOf(table, combining(3, 3))).contains("does not belong in partition 0");
        assertThat(refusalOf(table, firstThrice)).contains("returned one output twice");
    }

    private static TaskExecutor combining(long seq, long inputRows) {
        return context -> {
            try (RowWriter writer = context.writeRows(OutputLimits.NONE)) {
                writer.writeCombined(List.of("a", seq, "x", false), inputRows);
                return new TaskResult("combined", writer.finish());
            }
        };
    }

    private String refusalOf(TestTable table, TaskExecutor executor) {
        String input = table.append("a,2,x", "a,4,x", "a,6,x");
        List<String> before = table.segments();
        JsonNode task = api().awaitTask(table.startRewrite(List.of(input), executor));
        assertThat(table.segments()).isEqualTo(before);
        return task.at("/subtasks/0/error").asText();
    }

    @Test
    void aSubtaskThatWouldWriteTooManySegmentsFailsOnceAndSaysSo() {
        TestTable table = keylessTable().create();
        String input = table.append("a,1,x");

        JsonNode task = api().awaitTask(table.startRewrite(List.of(input), context -> {
            RowWriter writer = context.writeRows(OutputLimits.NONE);
            for (int segment = 0; segment <= 10_000; segment++) {
                writer.writeCombined(List.of("a", 1L, "x", false), 1);
                writer.cut();
            }
            return new TaskResult("many", writer.finish());
        }));

        assertThat(task.at("/subtasks/0/error").asText()).startsWith("The subtask would write more than 10000");
        assertThat(task.at("/subtasks/0/attempts").asInt()).isOne();
        assertThat(table.segments()).containsExactly(input);
    }

    private static TestTable sorted(TestTable table) {
        return table.with("/tableIndexConfig/sortedColumn", List.of("payload")).create();
    }

    /** Leaves the segment as it is, with these marks, one of the layout and one of the scripted task's own. */
    private String noted(TestTable table, String segment, Map<String, String> marks) {
        Map<String, String> all = new HashMap<>(marks);
        all.put("layout.order", "key");
        all.put(ScriptedTask.TYPE + ".checked", "true");
        api().awaitCompleted(table.startRewrite(List.of(segment), context -> TaskResult.unchanged(all)));
        assertThat(marks(table, segment)).isEqualTo(all);
        return segment;
    }

    private String merged(TestTable table, String... inputs) {
        return TestTable.outputs(api().awaitCompleted(table.startRewrite(List.of(inputs), MERGE)))
                .get(0);
    }

    private static Map<String, String> marks(TestTable table, String segment) {
        Map<String, String> marks = new HashMap<>();
        Api.json(table.metadata(segment).get("custom.map").asText())
                .properties()
                .forEach(entry -> marks.put(entry.getKey(), entry.getValue().asText()));
        return marks;
    }
}
