package io.winnow.system.merge;

import static io.winnow.system.support.TestTable.each;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.execute.TaskExecutor;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Proxy;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.ScriptedTask.View;
import io.winnow.system.support.TableReplicas;
import io.winnow.system.support.TestServer;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Replicas hold the same winners, whatever order rows are stored in and whenever they read the log. */
class ReplicaAgreementTest extends OnSharedCluster {
    /** With all rows, the loser of the tie is stored after the winner, where a reload would let it win. */
    @ParameterizedTest
    @EnumSource(View.class)
    void aTieKeepsItsWinnerThroughSortingMergesAndARebuild(View view) throws IOException {
        TestTable table = upsertTable().create();
        TaskExecutor sort = ScriptedTask.copying(
                view,
                rows -> rows.stream()
                        .sorted(Comparator.comparing(row -> (String) row.get("payload")))
                        .toList());
        List<String> inputs = List.of(table.append("k,5,z"), table.append("k,5,a"), table.append("j,1,x"));
        String sorted = TestTable.outputs(api().awaitCompleted(table.startRewrite(inputs, sort)))
                .get(0);
        List<String> withFurther = List.of(sorted, table.append("m,1,b"));
        String last = TestTable.outputs(api().awaitCompleted(table.startRewrite(withFurther, sort)))
                .get(0);

        cluster.servers().get(1).rebuild();

        Map<String, List<Integer>> bitmaps = table.replicas().agreedBitmaps();
        assertThat(bitmaps).hasSize(6);
        assertThat(bitmaps.remove(last)).containsExactly(0, 1, 2);
        assertThat(bitmaps.values()).containsOnly(List.of());
        for (TestServer server : cluster.servers()) {
            assertThat(table.replicas().visibleBy(server)).containsExactly("k=a", "m=b", "j=x");
        }

        table.mergeUntilAtRest();
        assertThat(table.replicas().agreedBitmaps()).isEqualTo(Map.of(last, List.of(0, 1, 2)));
        assertThat(table.metadata(last).get("segment.total.docs").asInt()).isEqualTo(view == View.ALL_ROWS ? 4 : 3);
        assertThat(table.visible()).containsExactly("k=a", "m=b", "j=x");
    }

    @Test
    void aMergeFromALaggingReplicasBitmapsLosesNoRowAndUndoesNoUpdate() throws IOException {
        TestTable table = upsertTable().create();
        String first = table.append(each(0, 50, "k%d,1,old"));
        table.append(each(50, 100, "k%d,1,old"));
        table.replicas().agreedBitmaps();
        Gate download = cluster.store()
                .hold(Moment.BEFORE_OPEN, table.file(first).getFileName().toString());
        String task = table.scheduleMerge().orElseThrow();
        download.awaitArrival();
        TableReplicas.Pause pause = table.replicas().pauseOneAt(each(25, 75, "k%d,2,new"));
        pause.current().behindProxy(Proxy.Rule.refusing("/validDocIdsBitmap"));

        download.open();
        String output = TestTable.outputs(api().awaitCompleted(task)).get(0);

        List<String> expected = Stream.of(each(0, 25, "k%d=old"), each(25, 75, "k%d=new"), each(75, 100, "k%d=old"))
                .flatMap(List::stream)
                .toList();
        assertThat(table.metadata(output).get("segment.total.docs").asInt())
                .as("rows copied by the stale bitmaps")
                .isEqualTo(100);
        assertThat(table.replicas().bitmapsNow(pause.lagging()).values())
                .hasSize(2)
                .allSatisfy(valid -> assertThat(valid).hasSize(50));
        assertThat(table.visible()).containsExactlyInAnyOrderElementsOf(expected);

        assertThat(table.replicas().resume(pause).get(output)).hasSize(50);
        assertThat(table.replicas().visibleBy(pause.lagging())).containsExactlyInAnyOrderElementsOf(expected);
        table.mergeUntilAtRest();
        assertThat(table.segments()).hasSize(1);
        assertThat(table.visible()).containsExactlyInAnyOrderElementsOf(expected);
    }

    /** Row i meets its tombstone under the old TTL and loses. Row k comes after the change, and finds none. */
    @Test
    void aLaggingReplicaAppliesAChangedTtlAtTheSamePointOfTheLog() throws IOException {
        TestTable table =
                upsertTable().with("/upsertConfig/deletedKeysTTL", 100).create();
        table.append("k,10,DEL", "i,10,DEL");
        TableReplicas.Pause pause = table.replicas().pauseOneAt(List.of("j,20,x"));

        table.append("i,5,x");
        table.with("/upsertConfig/deletedKeysTTL", 3).putConfig().ok();
        table.append("k,5,x");
        assertThat(table.replicas().bitmapsNow(pause.lagging())).hasSize(1);
        table.replicas().resume(pause);

        for (TestServer server : cluster.servers()) {
            assertThat(table.replicas().visibleBy(server)).containsExactly("j=x", "k=x");
        }
    }
}
