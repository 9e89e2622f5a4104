package io.winnow.system.merge;

import static io.winnow.system.support.TestTable.each;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.Noise;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a merge writes, and what it shows while it runs. */
class OutputsTest extends OnSharedCluster {
    @Test
    void theManualsConfigMergesTheFlightsIntoOneCleanSegment() throws IOException {
        new ManualPage("upsert-compact-merge.md").createFlights(api(), 0);
        ManualPage.appendFlights(api(), "flights", 2);

        api().scheduleUntilAtRest("flights", Api.MERGE);

        assertThat(api().files("flights"))
                .singleElement()
                .satisfies(file -> assertThat(file.get("rows").asInt()).isEqualTo(6_335));
    }

    @Test
    void anOutputHoldsExactlyTheRowsOfItsInputsBitmaps() throws SQLException {
        TestTable table = upsertTable().create();
        table.append(each(0, 300, "k%d,1,x"));
        table.append(each(200, 450, "k%d,2,y"));
        table.append(each(440, 460, "k%d,3,DEL"));
        int valid = table.replicas().agreedBitmaps().values().stream()
                .mapToInt(List::size)
                .sum();

        List<String> outputs = table.merge();

        assertThat(outputs).hasSize(1);
        assertThat(rowsByDuckDb(table.file(outputs.get(0)))).isEqualTo(valid).isEqualTo(460);
    }

    @Test
    void anOutputsNameAndMetadataTellWhereAndWhenItCameFrom() {
        TestTable table = upsertTable().create();
        List<String> inputs = List.of(table.append("a,1,x"), table.append("b,1,x"));
        long before = cluster.clock().millis();

        String output = table.merge().get(0);

        long after = cluster.clock().millis();
        assertThat(output).matches("compacted__" + table.name() + "__0__\\d{13}__0");
        assertThat(Long.parseLong(output.split("__")[3])).isBetween(before, after);
        JsonNode custom = Api.json(table.metadata(output).get("custom.map").asText());
        assertThat(custom.get(Api.MERGE + ".mergedSegments").asText()).isEqualTo(String.join(",", inputs));
        assertThat(custom.get(Api.MERGE + ".time").asLong()).isBetween(before, after);
    }

    /** The estimate takes all rows to be of one size, and here the valid ones are the large ones. */
    @Test
    void noOutputExceedsTheSizeLimitWhenTheEstimateIsTooLow() throws IOException {
        TestTable table =
                upsertTable().withMerge("outputSegmentMaxSize", "32KB").create();
        for (String prefix : List.of("a", "b")) {
            table.append(
                    Stream.concat(Collections.nCopies(950, "tiny,1,x").stream(), Noise.rows(prefix, 50, 1_000).stream())
                            .toList());
        }
        List<String> before = table.visible();

        List<String> outputs = table.merge();

        assertThat(outputs).hasSizeGreaterThan(3);
        for (String output : outputs) {
            assertThat(Files.size(table.file(output))).isLessThanOrEqualTo(32 * 1_024);
        }
        assertThat(table.mergeUntilAtRest()).isEmpty();
        assertThat(table.segments()).isEqualTo(outputs);
        assertThat(table.visible()).isEqualTo(before);
    }

    @Test
    void withoutKeysOutputsReplaceTheirInputsAtOnce() {
        TestTable table = keylessTable().create();
        List<String> inputs = List.of(table.append("a,1,x", "a,1,x"), table.append("a,2,y"));

        JsonNode task = api().awaitCompleted(table.startRewrite(
                inputs, context -> new TaskResult("merged", context.merge(OutputLimits.NONE))));

        assertThat(table.segments()).hasSize(1).isEqualTo(TestTable.outputs(task));
        assertThat(table.visible()).containsExactly("a=x", "a=x", "a=y");
    }

    @Test
    void aRunningSubtaskShowsItsStagePercentAndTimeLeft() {
        TestTable table = upsertTable().create();
        List<String> inputs = List.of(table.append("a,1,x"), table.append("b,1,x"));
        table.replicas().agreedBitmaps();
        Gate downloading = cluster.store()
                .hold(
                        Moment.BEFORE_OPEN,
                        table.file(inputs.get(1)).getFileName().toString());
        Gate merging = cluster.store().gate();
        Gate uploading = cluster.store().hold(Moment.BEFORE_PUT, "/segments/");
        String task = table.startRewrite(inputs, context -> {
            merging.pass();
            return new TaskResult("merged", context.merge(OutputLimits.NONE));
        });

        List<Integer> percents = List.of(
                percentAt(task, "downloading", downloading),
                percentAt(task, "merging", merging),
                percentAt(task, "uploading", uploading),
                api().awaitCompleted(task).at("/subtasks/0/progress/percent").asInt());

        assertThat(percents).isSorted().doesNotHaveDuplicates().endsWith(100);
    }

    private int percentAt(String id, String stage, Gate gate) {
        gate.awaitArrival();
        JsonNode task = Api.waitFor("progress in " + stage)
                .until(
                        () -> api().task(id),
                        seen -> seen.at("/subtasks/0/progress/stage").asText().equals(stage)
                                && seen.at("/subtasks/0/progress/percent").asInt() > 0);
        assertThat(task.get("state").asText()).isEqualTo("IN_PROGRESS");
        assertThat(task.at("/subtasks/0/progress/etaMs").asLong()).isPositive();
        gate.open();
        return task.at("/subtasks/0/progress/percent").asInt();
    }

    private static int rowsByDuckDb(Path file) throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                ResultSet result =
                        duckDb.createStatement().executeQuery("SELECT count(key) FROM read_parquet('" + file + "')")) {
            result.next();
            return result.getInt(1);
        }
    }
}
