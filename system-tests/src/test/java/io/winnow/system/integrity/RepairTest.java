package io.winnow.system.integrity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Cli;
import io.winnow.system.support.Damage;
import io.winnow.system.support.HookedStore;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestServer;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RepairTest extends OnSharedCluster {
    private TestTable table;
    private String old;
    private String segment;
    private Path file;

    @BeforeEach
    void loadTwoSegments() {
        table = upsertTable().create();
        old = table.append("a,1,old", "c,1,x");
        segment = table.append("a,2,x", "b,1,x");
        table.replicas().agreedBitmaps();
        file = table.file(segment);
    }

    @Test
    void aReadRepairsTheFileThatItMeets() throws IOException {
        byte[] sound = Files.readAllBytes(file);
        Damage.flipByte(file);
        Files.delete(table.file(old));
        Damage.flipByte(cluster.servers().get(0).copyOf(file));

        assertThat(table.visible()).containsExactly("c=x", "a=x", "b=x");
        assertThat(file).hasBinaryContent(sound);
        assertThat(table.file(old)).exists();
    }

    @Test
    void verifyRepairsEachKindOfFileAndItsDigestOutlastsAMerge() throws IOException {
        JsonNode before = cli().run("verify --json", table.name()).ok().json().get(0);
        table.mergeUntilAtRest();
        Path log = file.getParent().getParent();
        api().post(table.path() + "/compactManifest", "").ok();
        Api.waitFor("the partition to be idle, with two snapshots")
                .until(() -> filesIn(log.resolve("moves")).isEmpty()
                        && filesIn(log.resolve("snapshots")).size() == 2);
        List<Path> spoilt = new ArrayList<>(List.of(table.file(table.segments().get(0))));
        Stream.of("snapshots", "manifests", "log")
                .forEach(kind -> spoilt.add(filesIn(log.resolve(kind)).get(0)));
        for (Path each : spoilt) {
            Damage.flipByte(each);
        }

        JsonNode after = cli().run("verify --json", table.name()).ok().json().get(0);

        assertThat(Api.texts(after.get("repaired")))
                .containsExactlyInAnyOrderElementsOf(spoilt.stream()
                        .map(each -> log.getParent().relativize(each).toString())
                        .toList());
        assertThat(after.get("rows").asInt()).isEqualTo(3);
        assertThat(after.get("digest")).isEqualTo(before.get("digest"));
        table.append("b,2,y");
        assertThat(cli().run("verify", table.name()).ok().out())
                .contains("is sound", "3 rows with digest")
                .doesNotContain("repaired", before.get("digest").asText());
    }

    @Test
    void aSoundSegmentCannotBeAbandoned() {
        assertThat(cli().run("abandon", table.name(), segment).error(1)).contains("has a sound copy");
        assertThat(table.segments()).contains(segment);
    }

    @Test
    void aLostSegmentIsNamedAndOnceAbandonedItsPartitionGoesOn() throws IOException {
        api().awaitInformedPlan(table.name(), Api.MERGE);
        Damage.flipByte(file);
        cluster.stopServers();
        for (TestServer server : cluster.servers()) {
            Files.delete(server.copyOf(file));
        }
        cluster.rebuildServers();

        JsonNode status = Api.waitFor("the status to name the segment")
                .until(() -> api().get(table.path() + "/status").ok().json(), found -> found.has("damagedSegments"));
        assertThat(status.at("/damagedSegments/0/segment").asText()).isEqualTo(segment);
        assertThat(status.at("/ingestionStatus/ingestionState").asText()).isEqualTo("UNHEALTHY");
        assertThat(cli().run("verify", table.name()).exits(1).out()).contains("NOT sound", "bin/winnow abandon");

        assertThat(cli().run("abandon", table.name(), segment).ok().out()).contains("Lost: at most 2 rows");

        table.append("d,1,x");
        Api.waitFor("reads to work")
                .until(() -> api().get(table.path() + "/rows").status() == 200);
        assertThat(table.visible()).as("the row that it superseded stays so").containsExactly("c=x", "d=x");
        table.replicas().agreedBitmaps();
        table.mergeUntilAtRest();
        assertThat(table.visible()).containsExactlyInAnyOrder("c=x", "d=x");
        assertThat(cli().run("status", table.name()).ok().out()).contains("Abandoned " + segment);
        cli().run("verify", table.name()).ok();
    }

    @Test
    void replicasAgreeAfterOneThatHadFoldedTheLostRowsAndOneThatNeverCould() throws IOException {
        TestServer late = cluster.servers().get(1);
        late.stop();
        String lost = table.append("c,2,y", "e,1,x", "e,2,y");
        assertThat(table.visible()).contains("c=y");
        Path lostFile = table.file(lost);
        Files.delete(cluster.servers().get(0).copyOf(lostFile));
        Files.delete(lostFile);
        Api.waitFor("the stopped server to be missed")
                .until(() -> api().post(table.path() + "/abandon/" + lost, "")
                        .text()
                        .contains(late.id() + " may have a copy"));
        late.start();

        JsonNode loss = Api.waitFor("both servers to answer")
                .until(() -> api().post(table.path() + "/abandon/" + lost, ""), reply -> reply.status() == 200)
                .json();

        assertThat(loss.get("validRows").asInt()).isEqualTo(2);
        assertThat(table.replicas().agreedBitmaps()).isEqualTo(Map.of(old, List.of(), segment, List.of(0, 1)));
        assertThat(table.visible()).containsExactly("a=x", "b=x");
    }

    @Test
    void theCopiesOfAnAbandonedSegmentsRowsStay() throws IOException {
        Path oldFile = table.file(old);
        api().awaitInformedPlan(table.name(), Api.MERGE);
        cluster.store().on(HookedStore.Moment.BEFORE_PUT, "/snapshots/", key -> {
            throw new IOException("no snapshot may cover the move");
        });
        table.merge();
        cluster.stopServers();
        cluster.store().removeHooks();
        Files.delete(oldFile);
        for (TestServer server : cluster.servers()) {
            Files.delete(server.copyOf(oldFile));
        }
        cluster.rebuildServers();

        Api.waitFor("both servers to answer")
                .until(() -> api().post(table.path() + "/abandon/" + old, "").status() == 200);

        Api.waitFor("reads to work")
                .until(() -> api().get(table.path() + "/rows").status() == 200);
        table.mergeUntilAtRest();
        assertThat(table.visible()).containsExactlyInAnyOrder("c=x", "a=x", "b=x");
    }

    @Test
    void verifyWritesALogAnewThatNoLaterLeaderCouldLoad() throws IOException {
        for (Path commit : filesIn(file.getParent().resolveSibling("log"))) {
            if (commit.getFileName().toString().startsWith("000000000002")) {
                Files.delete(commit);
            }
        }

        assertThat(cli().run("verify", table.name()).ok().out()).contains("/manifests");
        cluster.controller().restart(Map.of());
        assertThat(table.visible()).containsExactly("c=x", "a=x", "b=x");
    }

    @Test
    void aFullDiskRefusesAWriteAndLosesNothing() {
        AtomicReference<String> full = new AtomicReference<>("nowhere");
        cluster.store().on(HookedStore.Moment.BEFORE_PUT, table.name() + "-", key -> {
            if (key.contains(full.get())) {
                throw new IOException("No space left on device");
            }
        });
        for (String part : List.of("/segments/", ".proposal")) {
            full.set(part);
            Reply refused = api().post(table.path() + "/rows", "text/csv", "key,seq\nz,1\n".getBytes(UTF_8));

            assertThat(refused.error(503, "NOT_READY")).contains("No space left", "nothing was committed");
            assertThat(refused.header("Retry-After")).isNotNull();
            assertThat(table.visible()).containsExactly("c=x", "a=x", "b=x");
        }
        full.set("nowhere");
        table.append("z,1,x");
        assertThat(table.visible()).hasSize(4);
    }

    private Cli cli() {
        return new Cli(api().url());
    }

    /** Newest first. */
    private static List<Path> filesIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted(Comparator.reverseOrder()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
