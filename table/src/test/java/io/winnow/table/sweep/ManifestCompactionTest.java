package io.winnow.table.sweep;

import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.TableType;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.log.TableLog;
import io.winnow.table.store.Twins;
import io.winnow.table.sweep.ManifestCompaction.LogFiles;
import io.winnow.table.sweep.ManifestCompaction.Report;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestCompactionTest {
    @TempDir
    Path folder;

    Orders orders;
    ManifestCompaction compaction;

    @BeforeEach
    void createTable() throws IOException {
        orders = new Orders(folder, Orders.KEYLESS);
        compaction =
                new ManifestCompaction(new Sweeper(orders.store, orders.pointers, new SweepPlanner(Duration.ZERO)));
        orders.append();
        orders.append();
        orders.log.commit(
                DropSegments.onRequest(Orders.REF, List.of(orders.append().name()), null));
    }

    @Test
    void aDryRunChangesNothingAndForetellsTheRun() throws IOException {
        List<Path> files = files();

        Report foretold = compaction.dryRun(orders.log);

        assertThat(files()).isEqualTo(files);
        assertThat(foretold)
                .isEqualTo(new Report(
                        true, true, 5, new LogFiles(0, 5, 5), new LogFiles(2, 1, 0), foretold.manifestBytes(), 2, 1));
        Report done = compaction.run(orders.log);
        assertThat(List.of(done.before(), done.after())).containsExactly(foretold.before(), foretold.after());
        assertThat(folder.resolve("orders-1/manifests/000000000005.manifest")).hasSize(foretold.manifestBytes());
        assertThat(orders.store.list("orders-1/log")).hasSize(2).allMatch(key -> key.contains("/000000000006"));
        assertThat(orders.store.list("orders-1/segments")).hasSize(3);
    }

    @Test
    void aCompactLogIsLeftAloneAndSurvivesATornManifest() throws IOException {
        compaction.run(orders.log);
        List<Path> files = files();

        assertThat(compaction.run(orders.log).needed()).isFalse();

        assertThat(files()).isEqualTo(files);
        assertThat(orders.reopen().state()).isEqualTo(orders.log.state());
        tear("orders-1/manifests/000000000006.manifest");
        TableLog reopened = orders.reopen();
        assertThat(reopened.state()).isEqualTo(orders.log.state());
        assertThat(compaction.run(reopened).after()).isEqualTo(new LogFiles(2, 1, 0));
        tear("orders-1/manifests/000000000007.manifest");
        assertThat(orders.reopen().state()).isEqualTo(reopened.state());
    }

    @Test
    void aDeposedLeaderDeletesNothing() throws IOException {
        orders.reopen().commit(DropSegments.onRequest(Orders.REF, List.of(), null));
        List<Path> files = files();

        assertFails(ErrorCode.OUTCOME_UNKNOWN, "taken over", () -> compaction.run(orders.log));

        assertThat(files()).containsAll(files);
        assertThat(orders.reopen().state().table(TableType.REALTIME).segments()).isEmpty();
    }

    private void tear(String manifest) throws IOException {
        Files.writeString(folder.resolve(manifest), "torn");
        Files.writeString(folder.resolve(Twins.copyOf(manifest)), "torn");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.sorted().toList();
        }
    }
}
