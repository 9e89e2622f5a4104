package io.winnow.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestTable;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tables that share a name, at the same time or one after the other, share nothing else. */
class TableNamesTest extends OnSharedCluster {
    @Test
    void aTableWithARunningTaskIsDeletedOnlyOnRequestAndItsNameIsFreeAtOnce() {
        TestTable table = upsertTable().create();
        table.append("a,1,old");
        table.append("b,1,old");
        Gate commit = cluster.store().holdFirst(Moment.BEFORE_PUT, "/moves/");
        String task = table.scheduleMerge().orElseThrow();
        commit.awaitArrival();

        assertThat(api().delete(table.path()).error(409, "IN_USE")).contains(task, "ignoreActiveTasks");
        assertThat(table.visible()).containsExactly("a=old", "b=old");

        api().delete(table.path() + "?ignoreActiveTasks=true").ok();
        api().createTable(table.configJson());
        List<String> fresh = List.of(table.append("a,0,new"), table.append("c,0,new"));
        List<String> sources = cluster.store().watch(Moment.AFTER_PUT, "/moves/");
        commit.open();
        Api.waitFor("the old task's commit to go on").until(() -> !sources.isEmpty());

        assertThat(table.visible()).containsExactly("a=new", "c=new");
        assertThat(table.segments()).isEqualTo(fresh);
        assertThat(table.mergeUntilAtRest()).hasSize(1);
        assertThat(table.visible()).containsExactly("a=new", "c=new");
        assertThat(api().task(task).get("state").asText()).isEqualTo("CANCELLED");
    }

    @Test
    void anOfflineAndARealtimeTableOfOneNameAreWrittenApartAndReadTogether() {
        TestTable table = upsertTable().create();
        String offline = table.name() + "_OFFLINE";
        String realtime = table.name() + "_REALTIME";
        api().createTable("{\"tableName\": \"" + table.name() + "\", \"tableType\": \"OFFLINE\"}");
        String row = "{\"key\": \"k\", \"seq\": 1, \"payload\": \"%s\"}";

        Reply ambiguous = api().post(table.path() + "/rows", row.formatted("lost"));
        api().append(realtime, row.formatted("overwritten"));
        api().append(realtime, row.formatted("realtime"));
        api().append(offline, row.formatted("offline"));
        api().post(table.path() + "/rows?type=OFFLINE", row.formatted("offline"))
                .ok();
        api().scheduleUntilAtRest(realtime, Api.MERGE);

        assertThat(ambiguous.error(400, "INVALID_REQUEST")).contains(offline, realtime);
        assertThat(api().get(table.path()).json().fieldNames()).toIterable().containsExactly("OFFLINE", "REALTIME");
        assertThat(api().segments(offline)).hasSize(2);
        assertThat(api().segments(realtime)).hasSize(1);
        assertThat(table.segments()).hasSize(3).doesNotHaveDuplicates();
        assertThat(table.visible()).containsExactly("k=offline", "k=offline", "k=realtime");

        api().delete("/segments/" + table.name() + "/"
                        + api().segments(realtime).get(0))
                .ok();
        assertThat(table.visible()).containsExactly("k=offline", "k=offline");

        api().append(realtime, row.formatted("again"));
        api().delete("/tables/" + offline).ok();
        assertThat(table.visible()).containsExactly("k=again");
    }
}
