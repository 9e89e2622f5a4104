package io.winnow.system.merge;

import static io.winnow.system.support.TestTable.each;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Neither a merge nor a rebuild undoes a write or a delete. */
class WritesAndDeletesTest extends OnSharedCluster {
    @Test
    void writesDuringAMergeOutliveItsCommit() throws IOException {
        TestTable table = upsertTable().create();
        table.append("a,1,x", "b,1,x");
        table.append("c,1,x");
        Gate commit = cluster.store().hold(Moment.BEFORE_PUT, "/moves/");
        String task = table.scheduleMerge().orElseThrow();
        commit.awaitArrival();

        table.append("a,1,y", "b,2,DEL", "d,1,x");
        commit.open();
        String output = TestTable.outputs(api().awaitCompleted(task)).get(0);

        assertThat(table.metadata(output).get("segment.total.docs").asInt()).isEqualTo(3);
        assertThat(table.replicas().agreedBitmaps().get(output)).containsExactly(2);
        assertThat(table.visible()).containsExactlyInAnyOrder("a=y", "c=x", "d=x");
        cluster.rebuildServers();
        assertThat(table.visible()).containsExactlyInAnyOrder("a=y", "c=x", "d=x");
    }

    @Test
    void aDeletedRowStaysDeletedAfterItsTombstonesSegmentIsGone() throws IOException {
        TestTable table = upsertTable()
                .with("/upsertConfig/deletedKeysTTL", 10)
                .withMerge("bufferTimePeriod", "2d")
                .create();
        String stillHoldsTheRow = table.append(Stream.concat(Stream.of("k,1,x"), each(0, 99, "live%d,1,x").stream())
                .toList());
        String tombstone = table.append("k,2,DEL");
        table.mergeUntilAtRest();
        assertThat(table.segments()).as("inside the TTL").contains(tombstone);

        String pastTheTtl = table.append("z,100,x");
        table.mergeUntilAtRest();
        assertThat(table.segments()).containsExactly(stillHoldsTheRow, pastTheTtl);
        cluster.rebuildServers();

        assertThat(table.visible())
                .hasSize(100)
                .containsAll(each(0, 99, "live%d=x"))
                .contains("z=x");
    }

    @Test
    void aMergedTombstoneStillDefeatsALateRow() throws IOException {
        TestTable table =
                upsertTable().with("/upsertConfig/deletedKeysTTL", 100).create();
        table.append("k,10,DEL");
        table.append("j,1,x");
        table.mergeUntilAtRest();
        assertThat(table.segments()).singleElement().asString().startsWith("compacted__");
        cluster.rebuildServers();

        table.append("k,5,x");
        assertThat(table.visible()).containsExactly("j=x");
        table.append("k,11,y");
        assertThat(table.visible()).containsExactly("j=x", "k=y");
    }

    @Test
    void awkwardValuesAndAnAddedColumnComeThroughAMergeUnchanged() {
        TestTable table = upsertTable().create();
        table.append("before,1,x");
        table.withColumn("{\"name\": \"ratio\", \"dataType\": \"DOUBLE\"}")
                .putSchema()
                .ok();
        String row = "{\"key\":\"%s\",\"seq\":%d,\"payload\":%s,\"deleted\":false,\"ratio\":%s}";
        List<String> rows = List.of(
                row.formatted("long", Long.MAX_VALUE, "\"" + "é0123456😀9".repeat(1_000) + "\"", "\"NaN\""),
                row.formatted("null", Long.MIN_VALUE, "null", "-0.0"),
                row.formatted("empty", 0, "\"\"", "0.0"));
        rows.forEach(line -> api().append(table.name(), line));

        table.mergeUntilAtRest();

        assertThat(table.segments()).singleElement().asString().startsWith("compacted__");
        assertThat(api().getWhenReady(table.path() + "/rows").text().lines())
                .containsExactly(row.formatted("before", 1, "\"x\"", "null"), rows.get(0), rows.get(1), rows.get(2));
        assertThat(table.schemaWith("/primaryKeyColumns", List.of("key", "payload"))
                        .putSchema()
                        .error(400, "UNSAFE_CHANGE"))
                .contains("primaryKeyColumns");
    }
}
