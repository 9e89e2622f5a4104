package io.winnow.system.rollup;

import static io.winnow.system.rollup.Events.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.controller.task.Attempts;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MergeRollupTest extends OnSharedCluster {
    private static final String ROLLUP = "MergeRollupTask";
    private static final String DAILY = """
            "MergeRollupTask": {"1day.mergeType": "rollup", "1day.bucketTimePeriod": "1d",
              "1day.roundBucketTimePeriod": "1d", "1day.maxNumParallelBuckets": "9"}""";

    @Test
    void aLateRowIsRolledIntoItsDay() {
        Events events = Events.create(api(), """
                "dataType": "STRING", "format": "SIMPLE_DATE_FORMAT|yyyy-MM-dd'T'HH:mm:ss'Z'", "granularity": "1:SECONDS\"""");
        api().createTable(Events.config("OFFLINE", "", DAILY));
        events.append(NAME, "1,0,2");
        events.append(NAME, "9,0,7", "1,0,4", ",0,1", ",0,1");
        api().scheduleUntilAtRest(NAME, ROLLUP);
        assertThat(events.rows(NAME)).containsExactlyInAnyOrder("1,0,6", "9,0,7", ",0,1", ",0,1");

        events.append(NAME, "1,0,9");
        assertThat(api().scheduleUntilAtRest(NAME, ROLLUP)).hasSize(1);

        assertThat(events.rows(NAME)).containsExactlyInAnyOrder("1,0,15", "9,0,7", ",0,1", ",0,1");
        assertThat(events.reasons(NAME, ROLLUP)).containsExactlyInAnyOrder("MERGED", "MERGED", "NO_TIME");
    }

    /** The first attempt pauses with its output stored and its commit on the way, and resumes after the second's. */
    @Test
    void anAttemptThatResumesAfterAnotherIsRefusedAndItsFileIsSwept() {
        Events events = Events.create(api());
        cluster.setClusterConfig(ROLLUP + ".timeoutMs", 60_000);
        api().createTable(Events.config("OFFLINE", "", DAILY));
        events.append(NAME, "1,0,3");
        events.append(NAME, "1,0,4");
        // With its file gone, the first attempt would fail whether or not it is refused.
        Gate sweeping = cluster.store().hold(Moment.BEFORE_LIST, "/segments");
        List<String> uploads = cluster.store().watch(Moment.AFTER_PUT, "/segments/");
        Gate committing = cluster.store().gate();
        AtomicReference<Thread> paused = new AtomicReference<>();
        cluster.store().on(Moment.BEFORE_LOCAL_READ, "/segments/", key -> {
            if (uploads.contains(key) && paused.compareAndSet(null, Thread.currentThread())) {
                committing.pass();
            }
        });
        String task = api().schedule(NAME, ROLLUP).orElseThrow();
        committing.awaitArrival();
        Path abandoned = Path.of(cluster.store().uri(uploads.get(0)));
        cluster.clock().skip(Duration.ofSeconds(61));
        api().awaitCompleted(task);

        committing.open();
        Api.waitFor("the first attempt's commit to be decided")
                .until(() -> Stream.of(paused.get().getStackTrace())
                        .noneMatch(frame -> frame.getClassName().equals(Attempts.class.getName())));

        assertThat(abandoned).exists();
        assertThat(uploads).hasSize(2);
        assertThat(api().files(NAME))
                .extracting(file -> file.get("uri").asText())
                .containsExactly(cluster.store().uri(uploads.get(1)).toString());
        sweeping.open();
        Api.waitFor("the first attempt's file to be swept").until(() -> Files.notExists(abandoned));
        assertThat(events.rows(NAME)).containsExactly("1,0,7");
    }

    @Test
    void anOverflowCommitsNothingAndNamesItsColumn() {
        Events events = Events.create(api());
        cluster.setClusterConfig(ROLLUP + ".maxAttemptsPerTask", 1);
        api().createTable(Events.config("OFFLINE", "", DAILY));
        events.append(NAME, "1,0,2147483647", "1,0,1");

        JsonNode task = api().awaitTask(api().schedule(NAME, ROLLUP).orElseThrow());

        assertThat(task.at("/subtasks/0/error").asText()).contains("The sum of amount overflows INT");
        assertThat(events.rows(NAME)).containsExactly("1,0,2147483647", "1,0,1");
    }

    /** Day 3 is not due, and shares a month with the days that are, so the refresh would gladly combine them all. */
    @Test
    void comesToRestBesideTasksThatCutCombineAndPurge() {
        Events events = Events.create(api());
        long buffer = Duration.between(
                        Instant.parse("2020-01-03T00:00:00Z"), cluster.clock().instant())
                .toHours();
        String rollup =
                DAILY.replace("{", "{\"compact_strategy\": \"FULL\", \"1day.bufferTimePeriod\": \"" + buffer + "h\",");
        api().createTable(Events.config("OFFLINE", Events.BY_KIND.formatted(1), rollup + """
                , "RefreshSegmentTask": {"segmentGranularity": "MONTH", "compact_strategy": "FULL"},
                "PurgeTask": {"predicate": "kind = 3"}, "RescaleTask": {"numPartitions": "2"}"""));
        events.append(NAME, "1,0,1", "2,0,2", "3,0,4", "1,3,8");
        events.append(NAME, "1,0,16", "2,1,32", "3,0,64");

        List<Integer> tasksByRound = new ArrayList<>();
        while (!tasksByRound.contains(0)) {
            assertThat(tasksByRound).hasSizeLessThan(5);
            Api.waitFor("the switch").until(() -> !events.reasons(NAME, ROLLUP).contains("RESCALING"));
            tasksByRound.add(Stream.of(ROLLUP, "RefreshSegmentTask", "PurgeTask", "RescaleTask")
                    .mapToInt(type -> api().scheduleUntilAtRest(NAME, type).size())
                    .sum());
        }

        assertThat(events.rows(NAME)).containsExactlyInAnyOrder("1,0,17", "2,0,2", "2,1,32", "3,0,4", "3,0,64");
        assertThat(events.reasons(NAME, ROLLUP)).containsExactlyInAnyOrder("MERGED", "MERGED", "TOO_YOUNG");
    }

    @Test
    void anErasedDimensionTakesItsDefault() {
        Events events = Events.create(api());
        api().createTable(
                        Events.config("OFFLINE", "", DAILY.replace("{", "{\"1day.eraseDimensionValues\": \"kind\",")));
        events.append(NAME, "1,5,1", "1,6,2", "1,,4");

        api().scheduleUntilAtRest(NAME, ROLLUP);

        assertThat(events.rows(NAME)).containsExactly("1,-1,7");
    }

    @Test
    void anUpsertTableIsRefused() {
        TestTable table = upsertTable().with("/task/taskTypeConfigsMap/" + ROLLUP + "/1day.bucketTimePeriod", "1d");
        api().createSchema(table.schemaJson());

        assertThat(api().post("/tables", table.configJson()).error(400, "INVALID_TABLE_CONFIG"))
                .contains("is an upsert table", "Use UpsertCompactMergeTask");
    }

    @Test
    void anAggregateThatNoLevelUsesIsReported() throws IOException {
        api().createSchema(Files.readString(Path.of("..", "examples", "flights", "schema.json")));
        String rollup = new ManualPage("merge-rollup.md").json(0);

        assertThat(api().createTable(rollup).toString()).doesNotContain("has no effect");
        assertThat(api().put("/tables/flights", rollup.replace("\"rollup\"", "\"concat\""))
                        .ok()
                        .text())
                .contains("MergeRollupTask: delay.aggregationType has no effect");
    }
}
