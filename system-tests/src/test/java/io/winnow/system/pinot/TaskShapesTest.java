package io.winnow.system.pinot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The routes that only read. */
class TaskShapesTest extends OperatorTest {
    private static final String PINOT_TIME = "\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d \\S+";

    @Test
    void everyRouteShowsACompletedFailedTimedOutRunningAndWaitingSubtask() {
        Gate overdue = new Gate();
        Gate running = new Gate();
        AtomicInteger runs = new AtomicInteger();
        TestTable table = keylessTable()
                .withScripted("maxAttemptsPerTask", 1)
                .with("/tenants/server", "north")
                .create();
        String task = withSubtasks(table, 5, context -> switch (runs.getAndIncrement()) {
                    case 0 -> COPY.execute(context);
                    case 1 -> throw new IOException("disk on fire");
                    case 2 -> copyingAfter(overdue).execute(context);
                    default -> copyingAfter(running).execute(context);
                })
                .scheduleScript();
        overdue.awaitArrival();
        cluster.clock().skip(Duration.ofMinutes(61));
        running.awaitArrival();
        awaitOnMinion(task + "_2", "CANCELLED");
        String name = table.name() + "_REALTIME";

        checkListings(task, name);
        checkCounts(task, name);
        checkDebug(task, name);
        checkConfigs(task, name);
        checkProgress(task);
        checkMinionRoutes(task);

        running.open();
        awaitState(task, "FAILED");
        assertThat(get("/tasks/task/" + task + "/debug").get("finishTime").asText())
                .matches(PINOT_TIME);
        assertThat(get("/tasks/summary"))
                .isEqualTo(json("{'totalRunningTasks':0,'totalWaitingTasks':0,'taskBreakdown':[]}"));
    }

    private void checkListings(String task, String table) {
        JsonNode states = json("{'%s':'IN_PROGRESS'}", task);
        assertThat(get("/tasks/tasktypes")).isEqualTo(json("['%s']", TYPE));
        assertThat(get(QUEUE + "/tasks")).isEqualTo(json("['%s']", task));
        assertThat(api().get(QUEUE + "/tasks/count").ok().text()).isEqualTo("1");
        assertThat(api().get(QUEUE + "/state").ok().text()).isEqualTo("\"IN_PROGRESS\"");
        assertThat(get(QUEUE + "/taskstates")).isEqualTo(states);
        assertThat(get(QUEUE + "/" + table + "/state")).isEqualTo(states);
        assertThat(get(QUEUE + "/other_REALTIME/state")).isEqualTo(json("{}"));
        assertThat(api().get("/tasks/task/" + task + "/state").ok().text()).isEqualTo("\"IN_PROGRESS\"");
        assertThat(get("/tasks/subtask/" + task + "/state"))
                .isEqualTo(json(
                        "{'%s_0':'COMPLETED','%<s_1':'TASK_ERROR','%<s_2':'TIMED_OUT','%<s_3':'RUNNING','%<s_4':null}",
                        task));
        assertThat(get(QUEUE + "/" + task).get("taskId").asText()).isEqualTo(task);
    }

    private void checkCounts(String task, String table) {
        JsonNode counts = json("""
                {'%s':{'total':5,'completed':1,'running':1,'waiting':1,'error':1,'unknown':0,'dropped':0,
                'timedOut':1,'aborted':0}}""", task);
        assertThat(get(QUEUE + "/taskcounts")).isEqualTo(counts);
        assertThat(get(QUEUE + "/taskcounts?state=failed,in_progress&table=" + table))
                .isEqualTo(counts);
        assertThat(get(QUEUE + "/taskcounts?state=COMPLETED")).isEmpty();
        assertThat(get(QUEUE + "/taskcounts?table=other_REALTIME")).isEmpty();
        assertThat(api().get(QUEUE + "/taskcounts?state=busy").error(400, "INVALID_REQUEST"))
                .contains("state");
        assertThat(get("/tasks/summary?tenant=north")).isEqualTo(json("""
                {'totalRunningTasks':1,'totalWaitingTasks':1,'taskBreakdown':[{'tenant':'north','runningTasks':1,
                'waitingTasks':1,'taskTypeBreakdown':[{'taskType':'%s','runningCount':1,'waitingCount':1}]}]}""", TYPE));
        assertThat(get("/tasks/summary?tenant=south").get("taskBreakdown")).isEmpty();
    }

    private void checkDebug(String task, String table) {
        JsonNode debug = get("/tasks/task/" + task + "/debug");
        assertThat(keys(debug))
                .containsExactly(
                        "taskState", "subtaskCount", "startTime", "executionStartTime", "triggeredBy", "subtaskInfos");
        assertThat(debug.get("startTime").asText()).matches(PINOT_TIME);
        assertThat(debug.get("triggeredBy").asText()).isEqualTo("MANUAL_TRIGGER");
        assertThat(debug.get("subtaskInfos").findValuesAsText("state"))
                .containsExactly("TASK_ERROR", "TIMED_OUT", "RUNNING");
        JsonNode failed = debug.at("/subtaskInfos/0");
        assertThat(keys(failed))
                .containsExactly(
                        "taskId",
                        "state",
                        "startTime",
                        "finishTime",
                        "participant",
                        "info",
                        "triggeredBy",
                        "taskConfig");
        assertThat(failed.get("participant").asText()).isEqualTo(MINION);
        assertThat(failed.get("info").asText()).contains("disk on fire");
        assertThat(keys(debug.at("/subtaskInfos/3"))).containsExactly("taskId", "triggeredBy", "taskConfig");

        assertThat(get(QUEUE + "/debug").get(task)).isEqualTo(debug);
        assertThat(get(QUEUE + "/" + table + "/debug").get(task)).isEqualTo(debug);
        assertThat(get(QUEUE + "/other_REALTIME/debug")).isEmpty();
        assertThat(get(QUEUE + "/debug?verbosity=1")
                        .get(task)
                        .at("/subtaskInfos/0/info")
                        .asText())
                .isEqualTo("Succeeded");
        assertThat(get("/tasks/task/" + task + "/debug?tableName=other_REALTIME")
                        .has("subtaskInfos"))
                .isFalse();
    }

    private void checkConfigs(String task, String table) {
        JsonNode last = json(
                """
                {'taskType':'%s','taskId':'%s_4','tableName':'%s','configs':{'TASK_ID':'%2$s_4','tableName':'%3$s',
                'segmentName':'%4$s','triggeredBy':'MANUAL_TRIGGER','maxAttemptsPerTask':'1'}}""",
                TYPE, task, table, api().task(task).at("/subtasks/4/inputs/0").asText());
        assertThat(get("/tasks/task/" + task + "/config")).hasSize(5).last().isEqualTo(last);
        assertThat(get("/tasks/subtask/" + task + "/config")).hasSize(5);
        assertThat(get("/tasks/subtask/" + task + "/config?subtaskNames=unknown," + task + "_4"))
                .isEqualTo(json("{'%s_4':%s}", task, last));
        cluster.setClusterConfig(TYPE + ".timeoutMs", 7_200_000);
        assertThat(get("/tasks/task/" + task + "/runtime/config")).isEqualTo(json("""
                {'ConcurrentTasksPerWorker':'1','TaskTimeoutMs':'7200000','TaskExpireTimeMs':'86400000',
                'MinionWorkerGroupTag':'minion_untagged'}"""));
    }

    private void checkProgress(String task) {
        JsonNode progress = get("/tasks/subtask/" + task + "/progress");
        JsonNode completed = progress.get(task + "_0");
        assertThat(keys(completed.get(0))).containsExactly("ts", "status", "level", "stage");
        assertThat(completed.get(0).get("status").asText()).isEqualTo("Task started");
        assertThat(completed.findValuesAsText("stage")).containsSubsequence("downloading", "merging", "uploading");
        assertThat(completed.findValues("ts").stream().map(JsonNode::asLong).toList())
                .isSorted()
                .allMatch(time -> time
                        >= Instant.parse(api().task(task).get("createdAt").asText())
                                .toEpochMilli());
        assertThat(lastStatus(completed)).matches("Task succeeded in \\d+ms");
        assertThat(lastStatus(progress.get(task + "_1"))).matches("Task failed in \\d+ms with error: .*disk on fire.*");
        assertThat(lastStatus(progress.get(task + "_2"))).matches("Task got cancelled after \\d{7}ms");
        assertThat(lastStatus(progress.get(task + "_3"))).contains("merging");
        assertThat(progress.get(task + "_4").asText()).isEqualTo("No worker has run this subtask");
        assertThat(keys(get("/tasks/subtask/" + task + "/progress?subtaskNames=" + task + "_1")))
                .containsExactly(task + "_1");

        JsonNode workers = get("/tasks/subtask/workers/progress?subTaskState=in_progress");
        assertThat(keys(workers.get(MINION))).containsExactly(task + "_3");
        assertThat(keys(workers.get(MINION).get(task + "_3")))
                .containsExactly("taskState", "startTs", "progress", "progressStats");
        assertThat(get("/tasks/subtask/workers/progress?minionWorkerIds=Minion_other"))
                .isEmpty();
    }

    private void checkMinionRoutes(String task) {
        Api minion = cluster.minion(MINION);
        String subtask = task + "_0";
        assertThat(minion.get("/tasks/subtask/progress?subtaskNames=unknown," + subtask)
                        .ok()
                        .json())
                .isEqualTo(get("/tasks/subtask/" + task + "/progress?subtaskNames=" + subtask));
        minion.get("/tasks/subtask/state/progress?subTaskState=ERROR&subtaskNames=" + subtask)
                .error(400, "INVALID_REQUEST");
        JsonNode stats = minion.get("/tasks/subtask/progressStats?subtaskName=" + subtask)
                .ok()
                .json()
                .get(subtask);
        assertThat(keys(stats))
                .containsExactly(
                        "taskId", "currentState", "currentStage", "startTimestamp", "endTimestamp", "stageTimes");
        assertThat(stats.get("currentState").asText()).isEqualTo("SUCCEEDED");
        assertThat(stats.findValues("totalTimeMs").stream()
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isPositive()
                .isEqualTo(stats.get("endTimestamp").asLong()
                        - stats.get("startTimestamp").asLong());
    }

    @Test
    void aTaskWhoseOnlyFailureIsATimeoutIsTimedOut() {
        TestTable table = keylessTable()
                .withScripted("maxAttemptsPerTask", 1)
                .withScripted("timeoutMs", 100)
                .create();

        String task = withSubtasks(table, 1, copyingAfter(new Gate())).scheduleScript();

        assertThat(api().awaitTask(task).get("state").asText()).isEqualTo("TIMEOUT");
        assertThat(get(QUEUE + "/taskstates")).isEqualTo(json("{'%s':'TIMED_OUT'}", task));
    }

    @Test
    void aTypeThatNeverRanIsEmpty() {
        assertThat(get("/tasks/tasktypes")).isEqualTo(json("[]"));
        assertThat(get(QUEUE + "/tasks")).isEqualTo(json("[]"));
        assertThat(get(QUEUE + "/tasks/count")).isEqualTo(json("0"));
        for (String route : List.of("taskstates", "taskcounts", "debug", "t_OFFLINE/state", "t_OFFLINE/metadata")) {
            assertThat(get(QUEUE + "/" + route)).as(route).isEqualTo(json("{}"));
        }
        assertThat(delete(QUEUE + "/t_OFFLINE/metadata"))
                .isEqualTo("Successfully deleted metadata for task type: ScriptedTask from table: t_OFFLINE");
    }

    /** The paths of states also fit the route that takes a type and a table, which would answer {}. */
    @Test
    void whatDoesNotExistGetsPinotsAnswerFromTheMoreLiteralRoute() {
        assertThat(api().get("/tasks/task/Task_None_1/state").status()).isEqualTo(204);
        assertThat(get("/tasks/task/Task_None_1/config")).isEqualTo(json("[]"));
        assertThat(api().get("/tasks/subtask/Task_None_1/state").error(500, "INTERNAL"))
                .contains("no task Task_None_1");
        assertThat(get("/tasks/subtask/workers/progress").has(MINION)).isTrue();
    }

    @Test
    void anUnknownTypeGetsPinotsStatusCodes() {
        assertThat(api().get("/tasks/None/state").status()).isEqualTo(204);
        assertThat(api().get("/tasks/None/tasks").error(404, "NOT_FOUND")).contains(TYPE);
        api().get("/tasks/None/taskstates").error(500, "INTERNAL");
        api().get("/tasks/None/tasks/count").error(500, "INTERNAL");
        assertThat(get("/tasks/None/taskcounts")).isEqualTo(json("{}"));
        assertThat(get("/tasks/task/Task_None_1/debug")).isEqualTo(json("{}"));
        api().put("/tasks/None/stop", "").error(404, "NOT_FOUND");
        assertThat(api().delete("/tasks/lock/forceRelease?tableNameWithType=t_OFFLINE")
                        .error(500, "INTERNAL"))
                .contains("locking is not enabled");
    }

    @Test
    void aTableMayBeNamedLikeAPartOfARoute() {
        assertThat(get(QUEUE + "/Task_like_REALTIME/state")).isEqualTo(json("{}"));
        assertThat(get("/tasks/generator/state_REALTIME/" + TYPE + "/debug")).isEqualTo(json("[]"));
    }

    private static String lastStatus(JsonNode events) {
        return events.get(events.size() - 1).get("status").asText();
    }
}
