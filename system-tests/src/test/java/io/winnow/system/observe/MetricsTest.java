package io.winnow.system.observe;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.minion.MinionSettings;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.ScriptedTask.View;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class MetricsTest extends OnSharedCluster {
    private static final TaskExecutor COPY = ScriptedTask.copying(View.VALID_ROWS, rows -> rows);
    private static final String SCRIPTED = "{taskType=\"ScriptedTask\"}";

    @Test
    void aMergeShowsOnEveryRoleAndADeletedTableLeavesNoGauge() throws IOException {
        TestTable table = upsertTable().create();
        List<String> inputs = List.of(table.append("a,1,x", "b,1,x"), table.append("a,2,y", "c,1,x"));
        long inputBytes = Files.size(table.file(inputs.get(0))) + Files.size(table.file(inputs.get(1)));
        String merges = labels(table, Api.MERGE);
        String partition = "{partition=\"0\"," + labels(table).substring(1);

        long outputBytes = Files.size(table.file(table.merge().get(0)));

        Samples controller = Samples.await(api(), "winnow_snapshot_lag_steps" + partition, 0)
                .has("winnow_table_loaded{table=\"" + table.name() + "\"}", 1)
                .has("winnow_table_segments" + labels(table), 3)
                .has("winnow_table_bytes" + labels(table), inputBytes + outputBytes)
                .has("winnow_backlog_segments" + merges, 2)
                .has("winnow_backlog_bytes" + merges, inputBytes)
                .has("pinot_controller_lastMinionTaskGenerationEncountersError_Value" + merges, 0);
        assertThat(controller.get("winnow_jvm_heap_used_bytes"))
                .isBetween(1e6, controller.get("winnow_jvm_heap_max_bytes"));
        Samples.await(minion(), "pinot_minion_numberTasksCompleted_Count" + merges, 1)
                .has("pinot_minion_numberTasksExecuted_Count" + merges, 1)
                .has("pinot_minion_numberTasksFailed_Count" + merges, 0)
                .has("pinot_minion_segmentDownloadCount_Count" + merges, 2)
                .has("pinot_minion_segmentBytesDownloaded_Count" + merges, inputBytes)
                .has("pinot_minion_segmentUploadCount_Count" + merges, 1)
                .has("winnow_merge_slow_pages_total", 0)
                .has("pinot_minion_segmentBytesUploaded_Count" + merges, outputBytes);
        assertThat(controller.get("winnow_snapshot_age_seconds" + partition)).isBetween(0.0, 30.0);
        Api server = cluster.servers().get(0).api();
        Samples.await(server, "pinot_server_upsertPrimaryKeysCount_Value" + partition, 3);
        Samples index = Samples.of(server);
        assertThat(index.get("winnow_server_index_bytes" + partition))
                .isBetween(3 * 32.0, 1_000.0)
                .isLessThan(index.get("winnow_server_index_limit_bytes"));

        table.mergeUntilAtRest();
        table.scheduleMerge();
        cluster.clock().skip(Duration.ofMinutes(1));
        Samples rested = Samples.of(api())
                .has("winnow_backlog_segments" + merges, 0)
                .has("winnow_table_segments" + labels(table), 1);
        assertThat(rested.get("pinot_controller_timeMsSinceLastSuccessfulMinionTaskGeneration_Value" + merges))
                .isBetween(60e3, 120e3);
        assertThat(rested.get("pinot_controller_timeMsSinceLastMinionTaskMetadataUpdate_Value" + merges))
                .isBetween(60e3, 120e3);

        api().delete(table.path()).ok();
        String quoted = '"' + table.name() + '"';
        assertThat(Samples.of(api()).mentioning(quoted)).isEmpty();
        Api.waitFor("the server's series to go")
                .until(() -> Samples.of(server).mentioning(quoted).isEmpty());
        api().createTable(table.configJson());
        assertThat(Samples.of(api())
                        .has("winnow_table_segments" + labels(table), 0)
                        .mentioning("winnow_backlog"))
                .isEmpty();
    }

    @Test
    void subtasksWaitRunAndAreCancelled() throws IOException {
        cluster.stopMinion(TestCluster.MINION);
        TestTable table = keylessTable().create();
        String labels = labels(table, ScriptedTask.TYPE);
        String submitted = "pinot_controller_numberTasksSubmitted_Count" + SCRIPTED;
        double before = Samples.of(api()).bySeries().getOrDefault(submitted, 0.0);
        Gate gate = new Gate();
        table.script(
                List.of(List.of(table.append("a,1,x")), List.of(table.append("b,1,x")), List.of(table.append("c,1,x"))),
                context -> {
                    gate.pass();
                    return COPY.execute(context);
                });
        api().post("/tasks/schedule?tableName=" + table.name(), "").ok();
        cluster.clock().skip(Duration.ofMinutes(1));

        Samples waiting = Samples.await(api(), "pinot_controller_onlineMinionInstances_Value", 0)
                .has(submitted, before + 3)
                .has("pinot_controller_numMinionTasksInProgress_Value" + SCRIPTED, 1)
                .has("pinot_controller_numMinionSubtasksWaiting_Value" + SCRIPTED, 3)
                .has("pinot_controller_numMinionSubtasksWaiting_Value" + labels, 3)
                .has("pinot_controller_percentMinionSubtasksInQueue_Value" + labels, 100);
        assertThat(waiting.get("pinot_controller_maxSubtaskWaitTimeMs_Value" + labels))
                .isBetween(60e3, 120e3);

        cluster.startMinion(TestCluster.MINION, Map.of(MinionSettings.SLOTS.key(), "1"));
        gate.awaitArrival();
        Samples.await(api(), "pinot_controller_onlineMinionInstances_Value", 1)
                .has("pinot_controller_numMinionSubtasksWaiting_Value" + labels, 2)
                .has("pinot_controller_numMinionSubtasksRunning_Value" + labels, 1);
        Samples running = Samples.of(minion())
                .has("pinot_minion_numberOfTasks_Value", 1)
                .has("pinot_minion_numberOfTasks_Value" + labels(table), 1)
                .has("pinot_minion_numberTasks_Count{id=\"ScriptedTask\"}", 1);
        assertThat(running.get("pinot_minion_taskQueueing_50thPercentile" + labels))
                .isBetween(60e3, 120e3);

        cluster.clock().skip(Duration.ofSeconds(30));
        api().delete(table.path() + "?ignoreActiveTasks=true").ok();
        Samples.await(minion(), "pinot_minion_numberTasksCancelled_Count" + labels, 1)
                .has("pinot_minion_numberTasksCancelled_Count{id=\"ScriptedTask\"}", 1);
        Samples ended = Samples.of(minion())
                .has("pinot_minion_numberOfTasks_Value", 0)
                .has("pinot_minion_numberTasks_Count" + labels, 0);
        assertThat(ended.get("pinot_minion_taskExecution_Max" + labels)).isBetween(30e3, 60e3);
        Samples.of(api()).has("pinot_controller_numMinionTasksInProgress_Value" + SCRIPTED, 0);
    }

    @Test
    void failuresBecomeQuarantineAndThenDeadLetters() {
        TestTable table = keylessTable()
                .withScripted("maxAttemptsPerTask", 2)
                .withScripted("maxFailuresBeforeDeadLetter", 2)
                .create();
        String labels = labels(table, ScriptedTask.TYPE);
        List<String> bad = List.of(table.append("a,1,x"), table.append("b,1,x"));
        api().awaitCompleted(table.startRewrite(List.of(table.append("c,1,x")), COPY));

        api().awaitTask(table.startRewrite(bad, context -> {
            throw new IOException("The disk is full");
        }));
        Samples.of(api())
                .has("pinot_controller_numMinionSubtasksError_Value" + labels, 1)
                .has("pinot_controller_percentMinionSubtasksInError_Value" + labels, 50)
                .has("winnow_quarantined_segments" + labels, 2)
                .has("winnow_dead_letter_segments" + labels, 0);
        Samples.of(minion()).has("pinot_minion_numberTasksFailed_Count" + labels, 2);

        cluster.clock().skip(Duration.ofMinutes(6));
        Samples.of(api())
                .has("pinot_controller_numMinionSubtasksError_Value" + labels, 0)
                .has("winnow_quarantined_segments" + labels, 0);

        api().awaitTask(table.startRewrite(bad, context -> {
            throw new WinnowException(ErrorCode.PLUGIN_FAULT, "The plugin is broken");
        }));
        Samples.of(api()).has("winnow_quarantined_segments" + labels, 0).has("winnow_dead_letter_segments" + labels, 2);
        Samples.of(minion())
                .has("pinot_minion_numberTasksFatalFailed_Count" + labels, 1)
                .has("pinot_minion_numberTasksExecuted_Count" + labels, 4);
    }

    @Test
    void aScheduleCountsItsFiringsAndAFailingGeneratorShows() {
        TestTable table = keylessTable().withScripted("schedule", "* * * * * ?").create();
        String labels = labels(table, ScriptedTask.TYPE);
        String failing = "pinot_controller_lastMinionTaskGenerationEncountersError_Value" + labels;
        Samples.await(api(), failing, 0);

        String segment = table.append("a,1,x");
        table.script(List.of(List.of(segment), List.of(segment)), COPY);

        assertThat(Samples.await(api(), failing, 1).get("pinot_controller_cronSchedulerJobTriggered_Count" + labels))
                .isGreaterThanOrEqualTo(2);
        api().delete(table.path()).ok();
        Api.waitFor("the counter to go")
                .until(() -> Samples.of(api()).mentioning(labels).isEmpty());
    }

    private Api minion() {
        return cluster.minion(TestCluster.MINION);
    }

    private static String labels(TestTable table) {
        return "{table=\"%s\",tableType=\"REALTIME\"}".formatted(table.name());
    }

    private static String labels(TestTable table, String taskType) {
        return "{table=\"%s\",tableType=\"REALTIME\",taskType=\"%s\"}".formatted(table.name(), taskType);
    }
}
