package io.winnow.system.rollup;

import static io.winnow.system.rollup.Events.OFFLINE;
import static io.winnow.system.rollup.Events.REALTIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.OnSharedCluster;
import org.junit.jupiter.api.Test;

class RealtimeToOfflineTest extends OnSharedCluster {
    private static final String MOVE = "RealtimeToOfflineSegmentsTask";
    private static final String ROLLUP = "MergeRollupTask";
    private static final String TASK = "\"" + MOVE + "\": {}";

    @Test
    void eachDueRowMovesOnceAndTakesTheOfflineTablesLayout() {
        Events events = Events.create(api());
        api().createTable(Events.config("REALTIME", "", TASK));
        events.append(REALTIME, "1,0,9", "1,1,8", "99999,0,7", "1,0,6", ",1,5", "2,1,4");
        assertThat(events.reasons(REALTIME, MOVE)).containsExactly("NO_OFFLINE_TABLE");
        api().createTable(
                        Events.config("OFFLINE", Events.BY_KIND.formatted(2) + ", \"sortedColumn\": [\"amount\"]", ""));

        api().scheduleUntilAtRest(REALTIME, MOVE);
        assertThat(events.rows(OFFLINE)).hasSize(4).containsSequence("1,0,6", "1,0,9");
        events.append(REALTIME, "1,1,3");
        api().scheduleUntilAtRest(REALTIME, MOVE);

        assertThat(events.rows(OFFLINE)).containsExactlyInAnyOrder("1,0,6", "1,0,9", "1,1,8", "2,1,4", "1,1,3");
        assertThat(api().files(OFFLINE))
                .extracting(file -> file.get("partition") + ":" + file.get("rows"))
                .containsExactlyInAnyOrder("0:2", "1:1", "1:1", "1:1");
        assertThat(events.rows(REALTIME)).containsExactlyInAnyOrder("99999,0,7", ",1,5");
        assertThat(events.reasons(REALTIME, MOVE)).containsExactlyInAnyOrder("TOO_YOUNG", "NO_TIME");
    }

    @Test
    void theOfflineTablesRollupTakesMovedRowsAsNew() {
        String rollup = """
                "MergeRollupTask": {"1day.mergeType": "rollup", "1day.bucketTimePeriod": "1d", "1day.roundBucketTimePeriod": "1d"}""";
        Events events = Events.create(api());
        api().createTable(Events.config("REALTIME", "", TASK + "," + rollup));
        api().createTable(Events.config("OFFLINE", "", rollup));
        events.append(OFFLINE, "1,0,1");
        events.append(REALTIME, "1,0,2", "1,0,4");
        api().scheduleUntilAtRest(OFFLINE, ROLLUP);
        api().scheduleUntilAtRest(REALTIME, ROLLUP);

        api().scheduleUntilAtRest(REALTIME, MOVE);
        api().scheduleUntilAtRest(OFFLINE, ROLLUP);

        assertThat(events.rows(OFFLINE)).containsExactly("1,0,7");
    }

    @Test
    void noRowLeavesForAnOfflineTableThatWasDeletedMeanwhile() {
        Events events = Events.create(api());
        api().createTable(Events.config("REALTIME", "", TASK));
        api().createTable(Events.config("OFFLINE", "", ""));
        events.append(REALTIME, "1,0,1", "1,1,2");
        Gate uploading = cluster.store().holdFirst(Moment.AFTER_PUT, "/segments/");
        String task = api().schedule(REALTIME, MOVE).orElseThrow();
        uploading.awaitArrival();

        api().delete("/tables/" + OFFLINE).ok();
        api().createTable(Events.config("OFFLINE", Events.BY_KIND.formatted(2), ""));
        events.append(REALTIME, "1,0,3");
        uploading.open();
        api().awaitCompleted(task);

        assertThat(events.rows(OFFLINE)).containsExactlyInAnyOrder("1,0,1", "1,1,2");
        assertThat(api().files(OFFLINE))
                .extracting(file -> file.get("partition").asInt())
                .containsExactly(0, 1);
        assertThat(events.rows(REALTIME)).containsExactly("1,0,3");
    }
}
