package io.winnow.system.integrity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.execute.Kept;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContentReceiptTest extends OnSharedCluster {
    private static final String ROLLUP = "/task/taskTypeConfigsMap/MergeRollupTask";

    @Test
    void aMergeKeepsTheDigestOfTheValidRowsAsItsReceipt() {
        TestTable table = upsertTable().withMerge("verify", "content").create();
        table.append("a,1,x", "b,1,x");
        table.append("b,2,y");
        JsonNode digest = api().post(table.path() + "/verify", "").ok().json().get("digest");

        JsonNode receipt = table.mergeUntilAtRest().get(0).at("/subtasks/0/receipt");

        assertThat(receipt.get("digest")).isEqualTo(digest);
        assertThat(receipt.get("inputRows").asInt()).isEqualTo(2);
    }

    @Test
    void aRewriteThatAltersAValueCommitsNothing() {
        TestTable table = keylessTable()
                .withScripted("verify", "content")
                .withScripted("maxAttemptsPerTask", 1)
                .create();
        List<String> inputs = List.of(table.append("a,1,x", "b,1,"));

        JsonNode task = api().awaitTask(table.startRewrite(inputs, context -> {
            try (RowWriter writer = context.writeRows(OutputLimits.NONE)) {
                writer.writeCombined(Arrays.asList("a", 1L, "x", false), 1);
                writer.writeCombined(Arrays.asList("b", 1L, "NULL", false), 1);
                return new TaskResult("altered", writer.finish())
                        .keeping(List.of(new Kept("payload", Kept.Measure.VALUES)));
            }
        }));

        assertThat(task.at("/subtasks/0/error").asText()).contains("2 with digest", "Nothing was committed");
        assertThat(table.segments()).isEqualTo(inputs);
    }

    @Test
    void aWrongTotalCommitsNothing() {
        TestTable table = keylessTable()
                .withScripted("verify", "content")
                .withScripted("maxAttemptsPerTask", 1)
                .create();
        List<String> inputs = List.of(table.append("a,3,x", "a,4,x"));

        JsonNode task = api().awaitTask(table.startRewrite(inputs, context -> {
            try (RowWriter writer = context.writeRows(OutputLimits.NONE)) {
                writer.writeCombined(Arrays.asList("a", 8L, "x", false), 2);
                return new TaskResult("summed", writer.finish()).keeping(List.of(new Kept("seq", Kept.Measure.SUM)));
            }
        }));

        assertThat(task.at("/subtasks/0/error").asText()).contains("sum(seq): 7. The outputs': 8.");
        assertThat(table.segments()).isEqualTo(inputs);
    }

    @Test
    void aRollupsReceiptHoldsItsTotals() {
        TestTable table = keylessTable()
                .schemaWith("/dateTimeFieldSpecs", List.of(Map.of("name", "at", "dataType", "TIMESTAMP")))
                .schemaWith(
                        "/metricFieldSpecs",
                        List.of(
                                Map.of("name", "n", "dataType", "LONG"),
                                Map.of("name", "price", "dataType", "BIG_DECIMAL", "scale", 2),
                                Map.of("name", "share", "dataType", "FLOAT"),
                                Map.of("name", "low", "dataType", "DOUBLE")))
                .with(
                        ROLLUP,
                        Map.of(
                                "verify", "content",
                                "d.mergeType", "rollup",
                                "d.bucketTimePeriod", "1d",
                                "d.roundBucketTimePeriod", "1d",
                                "low.aggregationType", "min"))
                .create();
        api().append(table.name(), "text/csv", """
                key,at,n,price,share,low
                a,2020-01-01T01:00:00Z,3,-0.25,0.1,1
                a,2020-01-01T02:00:00Z,4,10.50,0.2,NaN
                b,2020-01-01T03:00:00Z,,0.01,0.3,2
                """.getBytes(UTF_8));

        JsonNode receipt = api().scheduleUntilAtRest(table.name(), "MergeRollupTask")
                .get(0)
                .at("/subtasks/0/receipt");

        assertThat(receipt.get("outputRows").asInt()).isEqualTo(2);
        assertThat(receipt.at("/totals/distinct(key, seq, payload, deleted)").asText())
                .startsWith("2 with digest");
        assertThat(receipt.at("/totals/sum(n)").asText()).isEqualTo("7");
        assertThat(receipt.at("/totals/sum(price)").asText()).isEqualTo("10.26");
        assertThat(receipt.at("/totals/sum(share)").asText()).startsWith("0.6000");
        assertThat(receipt.at("/totals/min(low)").asText()).isEqualTo("nan");
    }
}
