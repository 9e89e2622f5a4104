package io.winnow.system.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cli.LocalCluster;
import io.winnow.system.support.Api;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The one-shot run as a cron job has it: a process of its own, on the folder of a stopped cluster. */
class RunOnFolderTest {
    private static final String SCHEMA = """
            {"schemaName": "t", "primaryKeyColumns": ["key"], "dimensionFieldSpecs": [
              {"name": "key", "dataType": "STRING"}, {"name": "seq", "dataType": "LONG"}]}""";
    private static final String CONFIG = """
            {"tableName": "t", "tableType": "REALTIME", "upsertConfig": {"comparisonColumns": ["seq"]},
             "task": {"taskTypeConfigsMap": {"UpsertCompactMergeTask":
               {"bufferTimePeriod": "0s", "schedule": "* * * * * ?", "continuous": "true", "triggerCommits": "1"}}}}""";

    @RegisterExtension
    final Processes processes = new Processes();

    @Test
    void itMergesAndDropsWhileNothingFiresByItself() throws IOException, InterruptedException {
        List<JsonNode> before;
        try (LocalCluster cluster = quietCluster()) {
            Api api = new Api(cluster.url());
            api.createSchema(SCHEMA);
            api.createTable(CONFIG);
            api.append("t", "text/csv", "key,seq\na,1\nb,1\n".getBytes(UTF_8));
            api.append("t", "text/csv", "key,seq\na,2\nc,1\n".getBytes(UTF_8));
            before = api.rows("t");
        }

        WinnowProcess run = processes.run("run", "--mode", "scheduleAndExecute", "--data-dir", "data");

        assertThat(run.exitCode()).isZero();
        assertThat(run.output()).contains("2 segments dropped");
        assertThat(run.complaints()).isEmpty();
        try (LocalCluster cluster = quietCluster()) {
            Api api = new Api(cluster.url());
            assertThat(api.rows("t")).hasSize(3).containsExactlyInAnyOrderElementsOf(before);
            assertThat(api.files("t")).map(file -> file.get("rows").asInt()).containsExactly(3);
            assertThat(api.get("/tasks").json().findValuesAsText("triggeredBy")).containsExactly("MANUAL_TRIGGER");
        }
    }

    @Test
    void aMistypedFolderIsRefusedAndNotCreated() throws IOException, InterruptedException {
        assertThat(processes
                        .run("run", "--mode", "execute", "--data-dir", "typo")
                        .exitCode())
                .isEqualTo(2);
        assertThat(processes.folder().resolve("typo")).doesNotExist();
    }

    private LocalCluster quietCluster() throws IOException {
        return LocalCluster.start(
                processes.folder().resolve("data"),
                Map.of("controller.port", "0", "controller.task.triggers.enabled", "false"),
                1,
                0);
    }
}
