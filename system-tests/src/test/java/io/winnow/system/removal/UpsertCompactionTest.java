package io.winnow.system.removal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class UpsertCompactionTest extends OnSharedCluster {
    private static final String COMPACTION = "UpsertCompactionTask";
    private static final String SETTINGS = "/task/taskTypeConfigsMap/" + COMPACTION;

    @Test
    void theManualsConfigLeavesFilesThatHoldOnlyTheVisibleRows() throws IOException {
        new ManualPage("upsert-compaction.md").createFlights(api(), 0);
        ManualPage.appendFlights(api(), "flights", 2);
        Set<JsonNode> before = Set.copyOf(api().rows("flights"));

        assertThat(api().scheduleUntilAtRest("flights", COMPACTION)).hasSize(1);

        assertThat(Set.copyOf(api().rows("flights"))).isEqualTo(before);
        List<JsonNode> files = api().files("flights");
        assertThat(files).hasSize(2);
        assertThat(files.stream().mapToInt(file -> file.get("rows").asInt()).sum())
                .isEqualTo(before.size())
                .isLessThan(31_678);
    }

    @Test
    void tombstonesStayUntilATypeWithDeleteRemovesThemAndNoOlderRowComesBack() throws IOException {
        TestTable table = compacting("IN_MEMORY").create();
        String belowThreshold = table.append("a,1,x", "b,1,x", "c,1,x", "d,1,x");
        table.append("e,1,x", "e,1,y", "e,2,z", "a,5,DEL");
        table.append("f,5,DEL");

        api().scheduleUntilAtRest(table.name(), COMPACTION);

        assertThat(storedAndTombstones(table)).containsExactly("4 0", "1 1", "2 1");

        table.with(SETTINGS + "/validDocIdsType", "SNAPSHOT_WITH_DELETE")
                .putConfig()
                .ok();
        api().scheduleUntilAtRest(table.name(), COMPACTION);

        assertThat(storedAndTombstones(table)).containsExactly("4 0", "1 0");
        assertThat(table.segments()).contains(belowThreshold);
        cluster.rebuildServers();
        table.append("f,4,late");
        assertThat(table.visible()).containsExactlyInAnyOrder("b=x", "c=x", "d=x", "e=z", "f=late");
    }

    @Test
    void theMergeWorksAroundARunningCompactionAndWritesOutliveBoth() {
        TestTable table = compacting("IN_MEMORY_WITH_DELETE").create();
        String dirty = table.append("a,1,x", "a,2,x", "b,1,DEL", "c,1,x");
        List<String> others = List.of(table.append("d,1,x"), table.append("e,1,x"));
        Gate commit = cluster.store().holdFirst(Moment.BEFORE_PUT, "/moves/");
        api().awaitInformedPlan(table.name(), COMPACTION);
        String compaction = api().schedule(table.name(), COMPACTION).orElseThrow();
        commit.awaitArrival();

        JsonNode merge =
                api().awaitCompleted(api().schedule(table.name(), Api.MERGE).orElseThrow());
        table.append("a,3,y", "b,2,y");
        commit.open();

        assertThat(Api.texts(merge.at("/subtasks/0/inputs"))).isEqualTo(others);
        assertThat(Api.texts(api().awaitCompleted(compaction).at("/subtasks/0/inputs")))
                .containsExactly(dirty);
        table.mergeUntilAtRest();
        assertThat(api().scheduleUntilAtRest(table.name(), COMPACTION)).isEmpty();
        assertThat(storedAndTombstones(table)).containsExactly("5 0");
        assertThat(table.visible()).containsExactlyInAnyOrder("a=y", "b=y", "c=x", "d=x", "e=x");
    }

    private TestTable compacting(String validDocIdsType) {
        return upsertTable()
                .with(
                        SETTINGS,
                        Map.of(
                                "bufferTimePeriod", "0s",
                                "invalidRecordsThresholdPercent", "50",
                                "validDocIdsType", validDocIdsType));
    }

    private List<String> storedAndTombstones(TestTable table) {
        return api().files(table.name()).stream()
                .map(file -> file.get("rows") + " " + file.get("tombstones"))
                .toList();
    }
}
