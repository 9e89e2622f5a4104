package io.winnow.system.pinot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.TestTable;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Stop, resume, cleanup and delete. */
class TaskControlTest extends OperatorTest {
    private final Gate gate = new Gate();

    @Test
    void stopInterruptsTheWorkAndResumeRunsItAgainWithoutUsingAnAttempt() {
        TestTable table = keylessTable().withScripted("maxAttemptsPerTask", 1).create();
        String task = withSubtasks(table, 2, copyingAfter(gate)).scheduleScript();
        gate.awaitArrival();

        assertThat(put(QUEUE + "/stop")).isEqualTo("Successfully stopped tasks for task type: ScriptedTask");

        awaitOnMinion(task + "_0", "CANCELLED");
        assertThat(get(QUEUE + "/state").asText()).isEqualTo("STOPPED");
        assertThat(get(QUEUE + "/taskstates")).isEqualTo(json("{'%s':'STOPPED'}", task));
        assertThat(get("/tasks/subtask/" + task + "/state")).isEqualTo(json("{'%s_0':'STOPPED','%<s_1':null}", task));
        assertThat(get(QUEUE + "/taskcounts").get(task).get("unknown").asInt()).isEqualTo(1);
        JsonNode refused =
                api().post("/tasks/schedule?taskType=" + TYPE, "").ok().json();
        assertThat(refused.has(TYPE)).isFalse();
        assertThat(refused.get("schedulingErrors").asText()).contains("stopped");

        gate.open();
        assertThat(put(QUEUE + "/resume")).isEqualTo("Successfully resumed tasks for task type: ScriptedTask");

        assertThat(api().awaitCompleted(task).findValuesAsText("attempts")).containsExactly("1", "1");
        assertThat(get(QUEUE + "/state").asText()).isEqualTo("IN_PROGRESS");
        assertThat(table.visible()).containsExactlyInAnyOrder("key0=x", "key1=x");
    }

    @Test
    void cleanupRemovesFinishedTasksOnly() {
        String completed = withSubtasks(keylessTable().create(), 1, COPY).scheduleScript();
        awaitState(completed, "COMPLETED");
        String cancelled = waitingTask();
        String waiting = waitingTask();
        put("/tasks/task/" + cancelled + "/cancel");
        assertThat(get(QUEUE + "/taskstates"))
                .isEqualTo(json("{'%s':'COMPLETED','%s':'ABORTED','%s':'NOT_STARTED'}", completed, cancelled, waiting));
        assertThat(get("/tasks/subtask/" + cancelled + "/state")).isEqualTo(json("{'%s_0':'TASK_ABORTED'}", cancelled));

        assertThat(put(QUEUE + "/cleanup")).isEqualTo("Successfully cleaned up tasks for task type: ScriptedTask");

        assertThat(Api.texts(get(QUEUE + "/tasks"))).containsExactly(waiting);
    }

    @Test
    void anUnfinishedTaskIsDeletedOnlyByForceOrWhenItsTypeIsStopped() {
        TestTable table = withSubtasks(keylessTable().create(), 1, copyingAfter(gate));
        String running = table.scheduleScript();
        String waiting = waitingTask();
        gate.awaitArrival();

        assertThat(api().delete("/tasks/task/" + running).error(500, "INTERNAL"))
                .contains("forceDelete");
        assertThat(delete("/tasks/task/" + running + "?forceDelete=true"))
                .isEqualTo("Successfully deleted task: " + running);
        awaitOnMinion(running + "_0", "CANCELLED");
        assertThat(Api.texts(get(QUEUE + "/tasks"))).containsExactly(waiting);
        api().delete("/tasks/task/" + running).error(404, "NOT_FOUND");

        gate.open();
        String again = table.scheduleScript();
        api().awaitCompleted(again);
        delete("/tasks/task/" + again);
        put(QUEUE + "/stop");
        delete("/tasks/task/" + waiting + "?forceDelete=false");
        assertThat(get(QUEUE + "/tasks")).isEmpty();
    }

    @Test
    void deletingATypeEndsItsWorkAndItsStop() {
        TestTable table = withSubtasks(keylessTable().create(), 1, copyingAfter(gate));
        List<String> before = table.segments();
        String task = table.scheduleScript();
        gate.awaitArrival();

        assertThat(delete(QUEUE + "?forceDelete=false"))
                .isEqualTo("Successfully deleted tasks for task type: ScriptedTask");

        awaitOnMinion(task + "_0", "CANCELLED");
        assertThat(get("/tasks/tasktypes")).isEmpty();
        assertThat(table.segments()).isEqualTo(before);
        put(QUEUE + "/stop");
        assertThat(Api.texts(get("/tasks/tasktypes"))).containsExactly(TYPE);
        delete(QUEUE);
        assertThat(get(QUEUE + "/state").asText()).isEqualTo("IN_PROGRESS");
    }

    private String waitingTask() {
        TestTable table = withSubtasks(keylessTable().create(), 1, COPY);
        return api().post("/tasks/schedule?planOnly=true&tableName=" + table.name(), "")
                .ok()
                .json()
                .get(TYPE)
                .asText();
    }
}
