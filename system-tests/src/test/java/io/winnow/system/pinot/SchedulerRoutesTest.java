package io.winnow.system.pinot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.controller.ControllerSettings;
import io.winnow.system.support.Api;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The cron scheduler's routes, the generators' history, and periodic tasks on request. */
class SchedulerRoutesTest extends OperatorTest {
    private static final String RUN = "/periodictask/run?taskname=";

    @Test
    void aScheduleIsAJobWithItsTrueFirings() {
        TestTable never =
                keylessTable().withScripted("schedule", "0 0 0 1 1 ? 2099").create();
        keylessTable().create();
        long start = cluster.clock().millis();
        String often =
                keylessTable().withScripted("schedule", "* * * * * ?").create().name() + "_REALTIME";
        String debug = "/tasks/generator/" + often + "/" + TYPE + "/debug";

        JsonNode runs = Api.waitFor("a generator run").until(() -> get(debug), items -> !items.isEmpty());

        assertThat(runs).hasSize(1);
        assertThat(keys(runs.get(0)))
                .containsExactly(
                        "tableNameWithType", "taskType", "mostRecentSuccessRunTS", "mostRecentErrorRunMessages");
        assertThat(Instant.parse(runs.at("/0/mostRecentSuccessRunTS/0").asText())
                        .toEpochMilli())
                .isBetween(start, cluster.clock().millis());
        assertThat(get(debug + "?localOnly=true").get("tableNameWithType").asText())
                .isEqualTo(often);
        assertThat(get("/tasks/scheduler/jobKeys"))
                .containsExactlyInAnyOrder(
                        json("{'name':'%s','group':'%s'}", often, TYPE),
                        json("{'name':'%s_REALTIME','group':'%s'}", never.name(), TYPE));
        JsonNode trigger = get(details(often)).at("/Triggers/0");
        assertThat(keys(trigger))
                .containsExactly(
                        "TriggerType",
                        "TimeZone",
                        "CronExpression",
                        "ExpressionSummary",
                        "NextFireTime",
                        "PreviousFireTime");
        assertThat(trigger.get("CronExpression").asText()).isEqualTo("* * * * * ?");
        assertThat(trigger.get("PreviousFireTime").asLong())
                .isBetween(start, trigger.get("NextFireTime").asLong());
        assertThat(get(details(never.name() + "_REALTIME"))
                        .at("/Triggers/0/PreviousFireTime")
                        .isNull())
                .isTrue();
        JsonNode information = get("/tasks/scheduler/information");
        assertThat(information.get("NumberOfJobsExecuted").asLong()).isPositive();
        assertThat(information.get("JobDetails")).hasSize(2);
        api().get(details("other_REALTIME")).error(404, "NOT_FOUND");
        api().get("/tasks/generator/" + never.name() + "_REALTIME/" + TYPE + "/debug?localOnly=true")
                .error(404, "NOT_FOUND");
    }

    @Test
    void theTaskManagerGeneratesForTheNamedTableAndReportsAFailure() {
        TestTable named = withSubtasks(keylessTable().create(), 1, COPY);
        TestTable faulty = keylessTable().create();
        faulty.script(List.of(List.of()), COPY);

        assertThat(get(RUN + "PinotTaskManager&type=offline")
                        .get("isSuccessful")
                        .asBoolean())
                .isTrue();
        assertThat(get(QUEUE + "/tasks")).isEmpty();
        JsonNode answer = api().post(RUN + "PinotTaskManager&type=REALTIME&tableName=" + named.name(), "")
                .ok()
                .json();

        assertThat(keys(answer)).containsExactly("taskId", "isSuccessful");
        assertThat(answer.get("isSuccessful").asBoolean()).isTrue();
        assertThat(get(QUEUE + "/" + named.name() + "_REALTIME/debug").findValuesAsText("triggeredBy"))
                .containsOnly("CRON_TRIGGER");

        JsonNode failed = get(RUN + "PinotTaskManager");
        assertThat(failed.get("isSuccessful").asBoolean()).isFalse();
        assertThat(get("/tasks/generator/" + faulty.name() + "_REALTIME/" + TYPE + "/debug")
                        .at("/0/mostRecentErrorRunMessages"))
                .containsExactly(failed.at("/errors/0"));
        api().get(RUN + "None").error(404, "NOT_FOUND");
        api().get(RUN + "PinotTaskManager&tableName=none").error(404, "NOT_FOUND");
    }

    @Test
    void withItsTimersOffAControllerHasNoSchedulerAndDoesItsChoresOnRequest() throws IOException {
        cluster.controller()
                .restart(Map.of(
                        ControllerSettings.CRON_ENABLED.key(), "false",
                        ControllerSettings.RETENTION_PERIOD.key(), "1d",
                        ControllerSettings.SWEEP_PERIOD.key(), "1d"));
        for (String route : List.of("information", "jobKeys", "jobDetails")) {
            assertThat(api().get("/tasks/scheduler/" + route).error(404, "NOT_FOUND"))
                    .isEqualTo("Task scheduler is disabled");
        }
        assertThat(Api.texts(get("/periodictask/names")))
                .containsExactly("PinotTaskManager", "RetentionManager", "DeepStoreSweeper");
        awaitTheChoresOfANewLeader();
        TestTable named = expiredTable();
        TestTable other = expiredTable();

        get(RUN + "RetentionManager&tableName=" + named.name() + "_REALTIME");

        assertThat(named.segments()).isEmpty();
        assertThat(other.segments()).hasSize(1);

        Path file = other.file(other.segments().get(0));
        api().delete(other.path() + "?retention=0d").ok();
        get(RUN + "DeepStoreSweeper&tableName=" + named.name());
        assertThat(file).exists();
        get(RUN + "DeepStoreSweeper");
        assertThat(file).doesNotExist();
    }

    /** A new leader does each chore once, whatever its period, and would otherwise reach the test's tables. */
    private static void awaitTheChoresOfANewLeader() {
        Api.waitFor("both chores to pause")
                .until(() -> Thread.getAllStackTraces().entrySet().stream()
                                .filter(thread -> Set.of("Sweeping", "Applying retention")
                                        .contains(thread.getKey().getName()))
                                .filter(thread -> Stream.of(thread.getValue())
                                        .anyMatch(frame -> frame.getClassName().equals(Semaphore.class.getName())))
                                .filter(thread -> thread.getKey().getState() == Thread.State.TIMED_WAITING)
                                .count()
                        == 2);
    }

    private TestTable expiredTable() {
        TestTable table = keylessTable()
                .schemaWith("/dateTimeFieldSpecs", List.of(Map.of("name", "at", "dataType", "TIMESTAMP")))
                .with("/segmentsConfig/retentionTimeUnit", "DAYS")
                .with("/segmentsConfig/retentionTimeValue", "30")
                .create();
        api().append(table.name(), "{\"key\": \"a\", \"at\": \"2020-01-01T00:00:00Z\"}\n");
        return table;
    }

    private static String details(String table) {
        return "/tasks/scheduler/jobDetails?taskType=" + TYPE + "&tableName=" + table;
    }
}
