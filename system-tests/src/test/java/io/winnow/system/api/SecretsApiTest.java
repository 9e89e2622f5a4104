package io.winnow.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class SecretsApiTest extends OnSharedCluster {
    private static final String SETTINGS = "/task/taskTypeConfigsMap/" + ScriptedTask.TYPE;

    @Test
    void aSecretShowsInNoAnswerSurvivesAnEditAndReachesTheExecutor() {
        TestTable table = keylessTable().create();
        String written = table.with(SETTINGS + "/apiToken", "hunter2")
                .with(SETTINGS + "/other.password", "hunter2")
                .putConfig()
                .ok()
                .text();
        assertThat(written).contains("other.password\":\"*****").doesNotContain("hunter2");

        JsonNode read = api().get(table.path()).ok().json().get("REALTIME");
        assertThat(read.at(SETTINGS + "/apiToken").asText()).isEqualTo("*****");
        ((ObjectNode) read.at(SETTINGS)).put("taskPriority", "30");
        api().put(table.path(), read.toString()).ok();
        assertThat(api().get(table.path() + "/configHistory").ok().text())
                .contains("apiToken", "taskPriority")
                .doesNotContain("hunter2");

        AtomicReference<String> seen = new AtomicReference<>();
        api().awaitCompleted(table.startRewrite(List.of(table.append("a,1,password=data")), context -> {
            seen.set(context.settings().get(ScriptedTask.API_TOKEN));
            return new TaskResult("copied", context.merge(OutputLimits.NONE));
        }));
        assertThat(seen).hasValue("hunter2");
        assertThat(table.visible()).containsExactly("a=password=data");
    }

    @Test
    void aClusterConfigIsMaskedAndItsMaskIsNeverStored() {
        String masked = "{\"store.secretKey\": \"*****\"}";
        api().post("/cluster/configs", "{\"store.secretKey\": \"hunter2\"}").ok();
        assertThat(api().get("/cluster/configs").json().get("store.secretKey").asText())
                .isEqualTo("*****");
        api().post("/cluster/configs", masked).ok();

        api().delete("/cluster/configs/store.secretKey").ok();
        assertThat(api().post("/cluster/configs", masked).error(400, "INVALID_REQUEST"))
                .contains("holds the mask");
    }

    @Test
    void errorsAreMasked() {
        TestTable table =
                keylessTable().with(SETTINGS + "/maxAttemptsPerTask", "1").create();

        JsonNode task = api().awaitTask(table.startRewrite(List.of(table.append("a,1,x")), context -> {
            throw new IOException("No route to db://me:hunter2@host");
        }));

        assertThat(task.at("/subtasks/0/error").asText()).contains("db://*****@host");
        assertThat(table.with(SETTINGS + "/timeoutMs", "db://me:hunter2@host")
                        .putConfig()
                        .error(400, "INVALID_TABLE_CONFIG"))
                .contains("db://*****@host");
    }
}
