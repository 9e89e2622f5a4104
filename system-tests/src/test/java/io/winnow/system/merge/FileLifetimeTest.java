package io.winnow.system.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Files stay for as long as they are promised or needed, and no longer. */
class FileLifetimeTest extends OnSharedCluster {
    private static final String GRACE = "/segmentsConfig/deletedSegmentsRetentionPeriod";

    @Test
    void droppedInputsFilesStayForTheGracePeriodAndThenGo() {
        TestTable table = upsertTable().with(GRACE, "1h").create();
        List<Path> inputs = Stream.of(table.append("a,1,x"), table.append("b,1,x"))
                .map(table::file)
                .toList();
        table.mergeUntilAtRest();
        assertThat(table.segments()).hasSize(1);

        cluster.clock().skip(Duration.ofMinutes(55));
        awaitSweepOfALaterDrop(table);
        assertThat(inputs).allMatch(Files::exists);

        cluster.clock().skip(Duration.ofMinutes(5));
        Api.waitFor("the inputs' files to go").until(() -> inputs.stream().noneMatch(Files::exists));
        assertThat(table.visible()).containsExactly("a=x", "b=x");
    }

    @Test
    void anOpenExportKeepsItsFilesAndItsVersion() {
        TestTable table = upsertTable().with(GRACE, "0s").create();
        TestTable other = upsertTable().create();
        List<Path> inputs = Stream.of(table.append("a,1,x"), table.append("b,1,x"))
                .map(table::file)
                .toList();
        Gate reading = cluster.store()
                .holdFirst(Moment.BEFORE_LOCAL_READ, inputs.get(0).getFileName().toString());
        CompletableFuture<List<String>> export = CompletableFuture.supplyAsync(table::visible);
        reading.awaitArrival();

        table.append("b,2,y");
        table.mergeUntilAtRest();
        assertThat(table.segments()).hasSize(1);
        awaitSweepOfALaterDrop(other);
        awaitWholeSweep(inputs.get(0));

        assertThat(inputs).allMatch(Files::exists);
        reading.open();
        assertThat(export.join()).containsExactly("a=x", "b=x");
        Api.waitFor("the inputs' files to go").until(() -> inputs.stream().noneMatch(Files::exists));
    }

    @Test
    void retentionDropsTheSegmentsWhoseNewestRowIsTooOld() {
        TestTable table = upsertTable()
                .schemaWith("/dateTimeFieldSpecs", List.of(Map.of("name", "at", "dataType", "TIMESTAMP")))
                .with("/segmentsConfig/retentionTimeUnit", "DAYS")
                .with("/segmentsConfig/retentionTimeValue", "30")
                .create();
        api().append(table.name(), aged("mixedOld", 40) + aged("mixedNew", 29));
        api().append(table.name(), aged("old", 31));

        Api.waitFor("the old segment to go").until(() -> table.segments().size() < 2);

        assertThat(table.visible()).containsExactly("mixedOld=x", "mixedNew=x");
    }

    private String aged(String key, int days) {
        return "{\"key\": \"%s\", \"seq\": 1, \"payload\": \"x\", \"at\": \"%s\"}\n"
                .formatted(key, cluster.clock().instant().minus(Duration.ofDays(days)));
    }

    /** Shows that the sweeper has had its chance: a segment that is dropped now, with no grace, loses its file. */
    private void awaitSweepOfALaterDrop(TestTable table) {
        String segment = table.append("later,1,x");
        Path file = table.file(segment);
        api().delete("/segments/" + table.name() + "/" + segment + "?retention=0s")
                .ok();
        Api.waitFor("a later drop to be swept").until(() -> Files.notExists(file));
    }

    private void awaitWholeSweep(Path fileOfTheTable) {
        String folder = fileOfTheTable.getParent().getParent().getFileName() + "/segments";
        List<String> sweepsBegun = cluster.store().watch(Moment.BEFORE_LIST, folder);
        Api.waitFor("a whole sweep").until(() -> sweepsBegun.size() >= 2);
    }
}
