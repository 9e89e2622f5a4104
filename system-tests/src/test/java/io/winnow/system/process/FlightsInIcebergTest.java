package io.winnow.system.process;

import static io.winnow.s3.S3Settings.CONTROLLER_PREFIX;
import static io.winnow.system.process.Flights.PARTITIONS;
import static io.winnow.system.process.Flights.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.IcebergClient;
import io.winnow.system.support.SeaweedFs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The flights by SQL and through Iceberg, around a merge. {@link Flights#chosen} says how to run it on more of them. */
class FlightsInIcebergTest {
    private static final int BATCHES = 12;

    @RegisterExtension
    final Processes processes = new Processes();

    @Test
    void onAFolderWithDeletionVectors() throws Exception {
        check(processes.run("start", "--data-dir", "a [b] 100% é", "--port", "0"), 3, Map.of());
    }

    @Test
    void onS3WithPositionDeletes() throws Exception {
        checkOnS3(2);
    }

    @Test
    void onS3WithDeletionVectors() throws Exception {
        checkOnS3(3);
    }

    private void checkOnS3(int formatVersion) throws Exception {
        SeaweedFs s3 = SeaweedFs.shared();
        List<String> lines = new ArrayList<>(List.of("controller.data.dir=" + s3.newFolder(), "controller.port=0"));
        s3.properties(CONTROLLER_PREFIX).forEach((key, value) -> lines.add(key + "=" + value));
        Path file = Files.write(processes.folder().resolve("s3.properties"), lines);
        check(
                processes.run("start", "--data-dir", "data", "-c", file.toString()),
                formatVersion,
                Map.of("s3.access-key-id", SeaweedFs.ACCESS_KEY, "s3.secret-access-key", SeaweedFs.SECRET_KEY));
    }

    private void check(WinnowProcess process, int formatVersion, Map<String, String> access) throws Exception {
        Flights flights = Flights.chosen(processes.folder());
        Api api = process.api();
        ObjectNode table = flights.unscheduledTable();
        table.withObject("/task/taskTypeConfigsMap/" + Api.PUBLISH).put("formatVersion", "" + formatVersion);
        flights.create(api, table);
        flights.load(api, TABLE, BATCHES);
        try (IcebergClient iceberg = new IcebergClient(api, access)) {
            List<String> tags = new ArrayList<>();
            tags.add(publishAndRead(api, iceberg, flights.visible()));
            assertThat(iceberg.table(TABLE).currentSnapshot().summary().get("total-position-deletes"))
                    .isEqualTo("" + (flights.lines().size() - flights.visible().rows()));

            api.awaitInformedPlan(TABLE, Api.MERGE);
            api.awaitCompleted(api.schedule(TABLE, Api.MERGE).orElseThrow());
            assertThat(api.files(TABLE)).hasSize((BATCHES + 1) * PARTITIONS);
            tags.add(publishAndRead(api, iceberg, flights.visible()));

            api.scheduleUntilAtRest(TABLE, Api.MERGE);
            assertThat(api.files(TABLE)).hasSize(PARTITIONS);
            tags.add(publishAndRead(api, iceberg, flights.visible()));

            assertThat(tags).doesNotHaveDuplicates();
            assertThat(figures(iceberg.rows(TABLE, tags.get(0)))).isEqualTo(flights.visible());
            assertThat(process.complaints()).isEmpty();
            assertThat(iceberg.rowsByPyIceberg(TABLE, "true", tags))
                    .map(rows -> Figures.of(Api.items(rows)))
                    .containsExactly(flights.visible(), flights.visible(), flights.visible());
        }
    }

    private static String publishAndRead(Api api, IcebergClient iceberg, Figures expected) throws IOException {
        assertThat(api.sqlRows("SELECT count(*), sum(delay), sum(distance) FROM flights"))
                .isEqualTo("[[%d,%d,%d]]", expected.rows(), expected.delay(), expected.distance());
        String tag = api.publish(TABLE);
        assertThat(figures(iceberg.rows(TABLE))).isEqualTo(expected);
        return tag;
    }

    private static Figures figures(List<Record> rows) {
        return new Figures(
                rows.size(),
                rows.stream().mapToLong(row -> (Integer) row.getField("delay")).sum(),
                rows.stream()
                        .mapToLong(row -> (Integer) row.getField("distance"))
                        .sum());
    }
}
