package io.winnow.system.pinot;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** What the tests of Pinot's routes share. Each leaves the scripted type running, and the shared minion untagged. */
abstract class OperatorTest extends OnSharedCluster {
    static final String TYPE = ScriptedTask.TYPE;
    static final String QUEUE = "/tasks/" + TYPE;
    static final String MINION = TestCluster.MINION;
    static final TaskExecutor COPY = ScriptedTask.copying(ScriptedTask.View.VALID_ROWS, rows -> rows);

    /** The tasks of deleted tables stay on record, so earlier tests have left some. */
    @BeforeEach
    @AfterEach
    final void dropTasks() {
        Api.texts(get("/tasks/tasktypes"))
                .forEach(type -> api().delete("/tasks/" + type).ok());
    }

    @AfterEach
    final void restoreMinion() {
        put("/instances/" + MINION + "/state?state=enable");
        put("/instances/" + MINION + "/updateTags?tags=minion_untagged");
    }

    final JsonNode get(String path) {
        return api().get(path).ok().json();
    }

    /** Returns the answer's message. */
    final String put(String path) {
        return api().put(path, "").ok().json().get("status").asText();
    }

    /** Returns the answer's message. */
    final String delete(String path) {
        return api().delete(path).ok().json().get("status").asText();
    }

    final void awaitState(String task, String state) {
        Api.waitFor(task + " to be " + state)
                .until(() -> get("/tasks/task/" + task + "/state").asText().equals(state));
    }

    /** Waits until the minion itself says so. */
    final void awaitOnMinion(String subtask, String state) {
        Api.waitFor("the minion to report " + subtask + " as " + state)
                .until(() -> cluster.minion(MINION)
                        .get("/tasks/subtask/state/progress?subTaskState=" + state)
                        .ok()
                        .json()
                        .has(subtask));
    }

    /** Gives the table a new segment for each of so many subtasks. */
    static TestTable withSubtasks(TestTable table, int count, TaskExecutor executor) {
        return table.script(
                TestTable.each(0, count, "key%d,1,x").stream()
                        .map(row -> List.of(table.append(row)))
                        .toList(),
                executor);
    }

    static TaskExecutor copyingAfter(Gate gate) {
        return context -> {
            gate.pass();
            return COPY.execute(context);
        };
    }

    static JsonNode json(String pattern, Object... values) {
        return Api.json(String.format(Locale.ROOT, pattern.replace('\'', '"'), values));
    }

    static List<String> keys(JsonNode object) {
        return object.properties().stream().map(Map.Entry::getKey).toList();
    }
}
