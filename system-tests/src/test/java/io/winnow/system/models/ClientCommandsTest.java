package io.winnow.system.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Cli;
import io.winnow.system.support.Gate;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientCommandsTest extends ModelTest {
    @TempDir
    Path folder;

    @Test
    void aColumnWithDataIsDroppedOnlyOnRequest() throws IOException {
        TestTable table = keylessTable();
        Path narrower = file("schema.json", table.schemaJson());
        table.withColumn("{\"name\": \"extra\", \"dataType\": \"INT\"}")
                .create()
                .append("a,1,x");

        assertThat(winnow().run("tables update --schema", narrower).error(2)).contains("extra", "--drop-columns");
        winnow().run("tables update --drop-columns --schema", narrower).ok();

        assertThat(api().rows(table.name()).get(0).has("extra")).isFalse();
    }

    @Test
    void aTableIsCreatedShownUpdatedAndDeleted() throws IOException {
        TestTable table = upsertTable().withMerge("bufferTimePeriod", "soon");
        Path schema = file("schema.json", "// A comment\n" + table.schemaJson());
        Path config = file("table.json", table.configJson());
        assertThat(winnow().run("tables create --schema", schema, "--config", config)
                        .error(2))
                .contains("bufferTimePeriod");
        assertThat(api().get("/schemas").json()).isEmpty();

        file(
                "table.json",
                table.withMerge("bufferTimePeriod", "1d")
                        .withMerge("triggerCommits", 5)
                        .configJson());
        assertThat(winnow().run("tables create --schema", schema, "--config", config)
                        .ok()
                        .out())
                .contains("after every 5 appends");
        assertThat(winnow().run("tables create --schema", schema, "--config", config)
                        .error(1))
                .contains("exists");
        assertThat(winnow().run("tables list").ok().out()).containsPattern(table.name() + " +REALTIME");

        file(
                "schema.json",
                table.withColumn("{\"name\": \"extra\", \"dataType\": \"INT\"}").schemaJson());
        file("table.json", table.withMerge("triggerCommits", 7).configJson());
        winnow().run("tables update --json --schema", schema, "--config", config)
                .ok()
                .json();
        assertThat(winnow().run("tables show", table.name()).ok().out())
                .containsPattern("key +STRING +yes")
                .containsPattern("extra +INT");
        assertThat(winnow().run("tables show --json", table.name()).ok().json().findValuesAsText("triggerCommits"))
                .containsExactly("7");

        winnow().run("tables delete", table.name()).ok();
        assertThat(winnow().run("tables list --json").ok().json().get("tables")).isEmpty();
        assertThat(api().get("/schemas").json()).isEmpty();
    }

    @Test
    void rowsGoInAndOutInEveryFormat() throws IOException {
        TestTable table = upsertTable().create();
        winnow().withInput("key,seq,payload\na,1,Zürich\n")
                .run("ingest --format csv", table.name())
                .ok();
        assertThat(winnow().run("export", table.name()).ok().out())
                .hasLineCount(1)
                .contains("Zürich");
        assertThat(winnow().run("export --json", table.name()).ok().json().findValuesAsText("key"))
                .containsExactly("a");

        TestTable copy = keylessTable().create();
        for (String name : List.of("rows.csv", "rows.JSON", "rows.jsonl", "my rows.parquet")) {
            winnow().run("export", table.name(), "--out", folder.resolve(name)).ok();
            assertThat(winnow().run("ingest --json", copy.name(), folder.resolve(name))
                            .ok()
                            .json()
                            .at("/0/rows")
                            .asInt())
                    .isOne();
        }
        assertThat(copy.visible()).hasSize(4).containsOnly("a=Zürich");

        for (String name : List.of("rows.csv.gz", "rows.tsv")) {
            Path file = folder.resolve(name);
            assertThat(winnow().run("export", table.name(), "--out", file).error(2))
                    .contains("--format");
            assertThat(file).doesNotExist();
        }
        winnow().run("export --format csv", table.name(), "--out", folder.resolve("rows.txt"))
                .ok();
        winnow().run("export", table.name(), "--out", folder.resolve("rows")).ok();
    }

    @Test
    void anIngestThatFailsSaysWhichFilesAreInAndCanBeRepeated() throws IOException {
        TestTable table = keylessTable().create();
        Path good = file("good.csv", "key,seq\na,1\n");
        // The refusal comes while most of the body is still to be sent.
        Path bad = file("bad.csv", "key,seq\nb,many\n" + "c,1\n".repeat(5_000_000));
        assertThat(winnow().run("ingest", table.name(), good, folder.resolve("none.csv"))
                        .error(1))
                .contains("no such file");
        assertThat(winnow().run("ingest", table.name(), good, file("rows.txt", ""))
                        .error(2))
                .contains("--format");
        assertThat(table.segments()).isEmpty();

        Cli.Result failed = winnow().run("ingest --json --idempotency-key k", table.name(), good, bad)
                .exits(2);
        assertThat(failed.json().findValuesAsText("file")).containsExactly(good.toString());
        assertThat(failed.err()).hasLineCount(1).contains("bad.csv", "many");

        file("bad.csv", "key,seq\nb,2\n");
        winnow().run("ingest --idempotency-key k", table.name(), good, bad).ok();
        assertThat(table.visible()).hasSize(2);
    }

    @Test
    void aPlanCanTrySettingsAndATaskCanUseThem() throws IOException {
        TestTable table = withTwoSegments(upsertTable().withMerge("bufferTimePeriod", "2d"));
        Object[] target = {table.name(), "--task-type", Api.MERGE};

        assertThat(winnow().run("plan", table.name()).error(2)).contains(Api.MERGE, ScriptedTask.TYPE);
        assertThat(winnow().run("plan", target).ok().out())
                .contains("0 subtasks")
                .containsPattern("TOO_YOUNG +2");
        assertThat(winnow().run("plan --json --set bufferTimePeriod=0s", target)
                        .ok()
                        .json()
                        .get("subtasks"))
                .hasSize(1);
        assertThat(winnow().run("plan --set excludeSegments=[^&=#%+]+|{", target)
                        .error(2))
                .contains("[^&=#%+]+|{");
        assertThat(winnow().run("status").ok().out()).contains("2 segments in 1 partition", "TOO_YOUNG");
        assertThat(winnow().run("tasks run", target).ok().out()).contains("needs no task", "TOO_YOUNG");

        JsonNode task = winnow().run("tasks run --json --set bufferTimePeriod=0s", target)
                .ok()
                .json();

        assertThat(task.get("state").asText()).isEqualTo("COMPLETED");
        assertThat(winnow().run("tasks list", table.name()).ok().out())
                .contains(task.get("taskId").asText());
        assertThat(winnow().run("tasks watch", task.get("taskId").asText()).ok().err())
                .contains("100%");
    }

    @Test
    void watchingATaskThatDoesNotCompleteFails() {
        TestTable table = withTwoSegments(upsertTable().withScripted("maxAttemptsPerTask", 1));
        Gate gate = cluster.store().gate();
        String cancelled = failingTask(table, gate);
        gate.awaitArrival();
        assertThat(winnow().run("tasks watch --timeout 1s", cancelled).exits(1).err())
                .contains("IN_PROGRESS", "--timeout");
        assertThat(winnow().run("tables delete", table.name()).error(1)).contains("--cancel-tasks");
        winnow().run("tasks cancel", cancelled).ok();
        assertThat(winnow().run("tasks watch", cancelled).exits(1).err()).contains("ended as CANCELLED");

        gate.open();
        assertThat(winnow().run("tasks watch", failingTask(table, gate))
                        .exits(1)
                        .err())
                .contains("ended as FAILED", "on purpose")
                .doesNotContain("\u001B");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s?type=REALTIME", "%s#x", "%s;x", "x/../%s", "..", "", "%s\u001B[2J\n", "%s ü"})
    void aNameIsNeverReadAsMoreThanAName(String pattern) {
        TestTable table = keylessTable().create();

        Cli.Result result = winnow().run("tables delete", pattern.formatted(table.name()));

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.err()).hasLineCount(1).doesNotContain("\u001B");
        api().get(table.path()).ok();
    }

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }
}
