package io.winnow.system.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Cli;
import io.winnow.system.support.IcebergClient;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Test;

/** Types, their changes, statistics and partitions, as engines see them. */
class ColumnsTest extends OnIceberg {
    private static final String ID = "f0e1d2c3-0000-4000-8000-00000000000a";

    @Test
    void everyTypeCarriesOverWithBoundsThatPrune() throws Exception {
        TestTable table = published(keylessTable());
        for (String type : List.of("INT", "FLOAT", "DOUBLE", "TIMESTAMP", "BYTES", "UUID", "JSON")) {
            table.withColumn("{\"name\": \"my_%s\", \"dataType\": \"%1$s\"}".formatted(type));
        }
        table.withColumn("{\"name\": \"price\", \"dataType\": \"BIG_DECIMAL\", \"scale\": 2}")
                .withColumn("{\"name\": \"my tags\", \"dataType\": \"STRING\", \"singleValueField\": false}")
                .create();
        String longKey = "é".repeat(100);
        api().append(table.name(), """
                {"key": "%s", "my_INT": -1, "my_FLOAT": 0.5, "my_DOUBLE": -2.5, "my_BYTES": "ff00", "my_UUID": "%s", \
                "my_TIMESTAMP": "1969-12-31T23:59:59.999999Z", "my_JSON": {"a":1}, "price": -1.25, "my tags": ["a", null]}""".formatted(longKey, ID));
        api().append(table.name(), """
                {"key": "b", "my_INT": 7, "my_FLOAT": 9, "my_DOUBLE": 9, "my_BYTES": "01", "price": 9, \
                "my_TIMESTAMP": "2026-01-01T00:00:00Z", "my tags": []}""");
        String tag = api().publish(table.name());

        for (Expression filter : List.<Expression>of(
                Expressions.equal("key", longKey),
                Expressions.lessThan("my_INT", 0),
                Expressions.lessThan("my_FLOAT", 1f),
                Expressions.lessThan("my_DOUBLE", 0.0),
                Expressions.lessThan("price", new BigDecimal("0.00")),
                Expressions.lessThan("my_TIMESTAMP", 0L),
                Expressions.greaterThan("my_BYTES", ByteBuffer.wrap(new byte[] {2})),
                Expressions.notNull("my_UUID"))) {
            assertThat(filesFor(table, filter)).as(filter.toString()).hasSize(1);
            assertThat(matching(table, filter)).as(filter.toString()).containsExactly(longKey + "=null");
        }
        Record row = IcebergClient.rows(
                        IcebergGenerics.read(iceberg.table(table.name())).where(Expressions.equal("my_INT", -1)))
                .get(0);
        assertThat(Stream.of("my_UUID", "my_TIMESTAMP", "my_JSON", "price", "my tags")
                        .map(name -> "" + row.getField(name)))
                .containsExactly(ID, "1969-12-31T23:59:59.999999Z", "{\"a\":1}", "-1.25", "[a, null]");
        assertThat(iceberg.rowsByPyIceberg(table.name(), "my_INT < 0", List.of(tag))
                        .get(0)
                        .toString())
                .contains(ID, "1969-12-31 23:59:59.999999+00:00", "-1.25", "[\"a\",null]");
    }

    @Test
    void addedAndWidenedColumnsReadAsInWinnow() throws Exception {
        TestTable table = published(keylessTable())
                .withColumn("{\"name\": \"n\", \"dataType\": \"INT\"}")
                .create();
        api().append(table.name(), "{\"key\": \"old\", \"n\": 1}");
        String before = api().publish(table.name());
        table.schemaWith("/dimensionFieldSpecs/4/dataType", "LONG")
                .withColumn("{\"name\": \"plain\", \"dataType\": \"STRING\"}")
                .withColumn("{\"name\": \"country\", \"dataType\": \"STRING\", \"defaultNullValue\": \"NZ\"}")
                .putSchema()
                .ok();
        api().append(table.name(), "{\"key\": \"new\", \"n\": 5000000000, \"plain\": \"p\", \"country\": \"AU\"}");
        String after = api().publish(table.name());

        assertThat(iceberg.rows(table.name()))
                .map(row -> Arrays.asList(row.getField("n"), row.getField("plain"), row.getField("country")))
                .containsExactlyInAnyOrder(Arrays.asList(1L, null, "NZ"), List.of(5_000_000_000L, "p", "AU"));
        assertThat(matching(table, Expressions.equal("country", "NZ"))).containsExactly("old=null");
        assertThat(matching(table, Expressions.lessThan("n", 2L))).containsExactly("old=null");
        assertThat(iceberg.rows(table.name(), before).get(0).size()).isEqualTo(5);
        assertThat(iceberg.rowsByPyIceberg(table.name(), "country = 'NZ'", List.of(after))
                        .get(0)
                        .findValuesAsText("key"))
                .containsExactly("old");
    }

    @Test
    void aDefaultThatFormatTwoCannotStateWaitsForARefresh() throws IOException {
        TestTable table = published(keylessTable(), "formatVersion", 2)
                .with("/task/taskTypeConfigsMap/RefreshSegmentTask", Map.of())
                .create();
        table.append("a,1,x");
        table.withColumn("{\"name\": \"country\", \"dataType\": \"STRING\", \"defaultNullValue\": \"NZ\"}")
                .putSchema()
                .ok();

        JsonNode task =
                api().awaitTask(api().schedule(table.name(), Api.PUBLISH).orElseThrow());
        assertThat(task.at("/subtasks/0/error").asText()).contains("country", "Run RefreshSegmentTask");
        assertThat(tags(table)).isEmpty();

        api().scheduleUntilAtRest(table.name(), "RefreshSegmentTask");
        api().publish(table.name());
        assertThat(iceberg.rows(table.name()))
                .map(row -> row.getField("country"))
                .containsExactly("NZ");
    }

    @Test
    void murmur3OfAStringBecomesBucketsAndFollowsARescale() throws IOException {
        TestTable table = published(upsertTable())
                .with(
                        "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/key",
                        Map.of("functionName", "Murmur3", "numPartitions", 4))
                .with("/task/taskTypeConfigsMap/RescaleTask/numPartitions", "3")
                .create();
        table.append(TestTable.each(0, 200, "ké%d,1,old"));
        table.append(TestTable.each(0, 100, "ké%d,2,new"));
        api().publish(table.name());
        checkBuckets(table, 4, 2);

        new Cli(api().url())
                .run("run --mode scheduleAndExecute --task-type RescaleTask --table", table.name())
                .ok();
        api().publish(table.name());
        checkBuckets(table, 3, 8);
    }

    private void checkBuckets(TestTable table, int count, int mostFiles) throws IOException {
        assertThat(iceberg.table(table.name()).spec().fields().get(0).transform())
                .hasToString("bucket[" + count + "]");
        assertThat(iceberg.rows(table.name())).hasSize(200);
        for (int key = 0; key < 200; key += 13) {
            Expression filter = Expressions.equal("key", "ké" + key);
            assertThat(filesFor(table, filter)).hasSizeBetween(1, mostFiles);
            assertThat(matching(table, filter)).containsExactly("ké" + key + (key < 100 ? "=new" : "=old"));
        }
    }

    @Test
    void aNullIsInNoBucket() throws IOException {
        TestTable table = published(keylessTable())
                .with(
                        "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/key",
                        Map.of("functionName", "Murmur3", "numPartitions", 4))
                .create();
        api().append(table.name(), "{\"payload\": \"x\"}\n{\"key\": \"a\"}\n{\"key\": \"b\"}\n{\"key\": \"c\"}");
        api().publish(table.name());
        assertThat(matching(table, Expressions.isNull("key"))).containsExactly("null=x");
    }

    @Test
    void anotherFormatOrAnIncompatibleSchemaStartsANewTable() throws IOException {
        TestTable table = published(keylessTable()).create();
        api().publish(table.name());
        table.schemaWith("/dimensionFieldSpecs/1/dataType", "STRING")
                .putSchema()
                .ok();
        table.append("a,one,x");
        api().publish(table.name());
        assertThat(iceberg.rows(table.name())).map(row -> row.getField("seq")).containsExactly("one");

        published(table, "formatVersion", 2).putConfig().ok();
        String tag = api().publish(table.name());
        assertThat(tags(table)).containsExactly(tag);
        assertThat(shown(iceberg.rows(table.name()))).containsExactly("a=x");
    }

    private List<String> matching(TestTable table, Expression filter) throws IOException {
        return shown(IcebergClient.rows(
                IcebergGenerics.read(iceberg.table(table.name())).where(filter)));
    }
}
