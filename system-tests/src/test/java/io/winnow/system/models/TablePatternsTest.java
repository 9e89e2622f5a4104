package io.winnow.system.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.Api;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** A task type reaches tables by their names, and says so where it does not. */
class TablePatternsTest extends ModelTest {
    private static final ManualPage PAGE = new ManualPage("choosing.md");
    private static final String OPTIONS = Api.MERGE + ".table_options.";

    @Test
    void theManualsRuleReachesOldAndNewTablesAndExplainsARefusal() throws IOException {
        TestTable old = filled(bareUpsertTable());
        TestTable own = withTwoSegments(upsertTable().withMerge("bufferTimePeriod", "9d"));
        TestTable keyless = keylessTable().create();
        cluster.clock().skip(Duration.ofDays(2));

        JsonNode reach =
                api().post("/cluster/configs", PAGE.json(1)).ok().json().at("/tableRules/" + Api.MERGE);

        assertThat(Api.texts(reach.get("tables"))).containsExactly(suffixed(old));
        assertThat(Api.texts(reach.get("ownConfig"))).containsExactly(suffixed(own));
        String refusal = reach.at("/refused/" + suffixed(keyless)).asText();
        assertThat(refusal).contains("including_tables", "upsert", "excluding_tables");
        assertThat(reach.at("/schedules/0/inWords").asText()).contains("03:00");
        assertThat(mergeStatus(keyless).get("notices").toString()).contains("is refused");
        assertThat(Api.texts(keyless.putConfig().ok().json().get("warnings"))).contains(refusal);
        assertThat(mergeStatus(old).get("inherited").asBoolean()).isTrue();
        assertThat(mergeStatus(own).get("inherited").asBoolean()).isFalse();
        assertThat(api().get("/tasks/scheduler/jobKeys").ok().json().findValuesAsText("name"))
                .contains(suffixed(old))
                .doesNotContain(suffixed(own));
        staysTrue("no firing from before the rule", () -> tasks(old).isEmpty());

        TestTable created = filled(bareUpsertTable());
        cluster.clock().skip(Duration.ofDays(1));

        for (TestTable table : List.of(old, created)) {
            Api.waitFor("a task on " + table.name()).until(() -> !tasks(table).isEmpty());
            api().awaitCompleted(tasks(table).get(0).get("taskId").asText());
            assertThat(table.visible()).containsExactlyInAnyOrder("a=y", "b=x");
        }
        assertThat(tasks(own)).isEmpty();
        assertThat(api().post("/tasks/schedule?tableName=" + keyless.name(), "")
                        .ok()
                        .json()
                        .get("generationErrors")
                        .asText())
                .contains(refusal);

        cluster.setClusterConfig(Api.MERGE + ".excluding_tables", keyless.name() + "|" + created.name());
        assertThat(Api.texts(
                        api().get("/tables?taskType=" + Api.MERGE).ok().json().get("tables")))
                .containsExactlyInAnyOrder(old.name(), own.name());
        winnow().run("run --mode scheduleAndExecute").ok();
        assertThat(old.segments()).hasSize(1);
    }

    @Test
    void aRuleThatCannotWorkIsNotStored() {
        assertThat(refusal(Api.MERGE + ".including_tables", "(")).contains("regular expression");
        assertThat(refusal("NoSuchThing.including_tables", ".*")).contains("no such task type");
        assertThat(refusal(OPTIONS + "schedul", "* * * * *")).contains("Did you mean schedule?");
        assertThat(refusal(OPTIONS + "colour", "red")).contains("no such setting");
        assertThat(refusal(OPTIONS + "bufferTimePeriod", "soon")).contains("expected a period");
        assertThat(api().get("/cluster/configs").ok().json()).isEmpty();

        cluster.setClusterConfig(OPTIONS + "executionMode", "INLINE");
        assertThat(refusal(Api.MERGE + ".including_tables", ".*")).contains("needs triggerCommits");
        cluster.setClusterConfig(OPTIONS + "triggerCommits", 2);
        cluster.setClusterConfig(Api.MERGE + ".including_tables", ".*");
        api().delete("/cluster/configs/" + OPTIONS + "triggerCommits").error(400, "INVALID_PROPERTY");
    }

    @Test
    void aRulesSecretReachesTheExecutorAndNoAnswer() {
        TestTable table = filled(bareUpsertTable());
        cluster.setClusterConfig("ScriptedTask.table_options.apiToken", "hunter2hunter2");
        cluster.setClusterConfig("ScriptedTask.including_tables", table.name());
        AtomicReference<String> seen = new AtomicReference<>();

        String task = table.startRewrite(table.segments(), context -> {
            seen.set(context.settings().get(ScriptedTask.API_TOKEN));
            return new TaskResult("merged", context.merge(OutputLimits.NONE));
        });

        api().awaitCompleted(task);
        assertThat(seen).hasValue("hunter2hunter2");
        for (String path : List.of("/cluster/configs", "/tasks/task/" + task + "/config")) {
            assertThat(api().get(path).ok().text()).contains("apiToken").doesNotContain("hunter2");
        }
    }

    @Test
    void oneRunTakesPatternsToo() {
        TestTable first = filled(bareUpsertTable());
        TestTable second = withTwoSegments(upsertTable());
        TestTable keyless = keylessTable().create();
        api().awaitInformedPlan(second.name(), Api.MERGE);

        winnow().run("run --mode schedule --including-tables .* --excluding-tables", second.name())
                .ok();
        assertThat(tasks(second)).isEmpty();
        assertThat(winnow().run("run --mode schedule --including-tables nothing")
                        .error(1))
                .contains("No table that matches");
        assertThat(winnow().run("run --mode schedule --including-tables (").error(2))
                .contains("--including-tables is");

        JsonNode answer = api().post("/tasks/execute", PAGE.json(2).replace("tmp_.*", second.name()))
                .ok()
                .json();
        assertThat(answer.fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(suffixed(first), "generationErrors", "schedulingErrors");
        assertThat(answer.get("generationErrors").asText())
                .startsWith(suffixed(keyless))
                .contains("upsert");
        api().awaitCompleted(answer.get(suffixed(first)).asText());
        api().post("/tasks/execute", PAGE.json(2).replace("\"taskType\"", "\"tableName\": \"x\", \"taskType\""))
                .error(400, "INVALID_REQUEST");

        winnow().run("run --mode scheduleAndExecute --including-tables", suffixed(second))
                .ok();
        assertThat(second.segments()).hasSize(1);
    }

    private TestTable bareUpsertTable() {
        return upsertTable().with("/task/taskTypeConfigsMap", Map.of());
    }

    private TestTable filled(TestTable table) {
        withTwoSegments(table);
        api().awaitInformedPlan(table.name(), Api.MERGE);
        return table;
    }

    private String refusal(String key, String value) {
        return api().post("/cluster/configs", "{\"%s\": \"%s\"}".formatted(key, value))
                .error(400, "INVALID_PROPERTY");
    }

    private JsonNode mergeStatus(TestTable table) {
        return Api.items(api().get(table.path() + "/compactionStatus")
                        .ok()
                        .json()
                        .get("latestStatus"))
                .stream()
                .filter(status -> status.get("taskType").asText().equals(Api.MERGE))
                .findAny()
                .orElseThrow();
    }

    private static String suffixed(TestTable table) {
        return table.name() + "_REALTIME";
    }
}
