package io.winnow.system.process;

import static io.winnow.s3.S3Settings.CONTROLLER_PREFIX;
import static io.winnow.system.process.Flights.PARTITIONS;
import static io.winnow.system.process.Flights.TABLE;
import static io.winnow.system.support.Api.MERGE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Path;
import io.winnow.system.support.Api;
import io.winnow.system.support.SeaweedFs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The main job with the deep store on S3. {@link Flights#chosen} says how to run it on more flights. */
class FlightsOnS3Test {
    private static final int BATCHES = 12;

    @RegisterExtension
    final Processes processes = new Processes();

    private SeaweedFs s3;
    private S3Path store;

    @BeforeEach
    void startS3() throws IOException {
        s3 = SeaweedFs.shared();
        store = s3.newFolder();
    }

    @Test
    void appendMergeDropAndSweep() throws Exception {
        WinnowProcess process = start(store);
        Flights flights = Flights.chosen(processes.folder());
        Api api = process.api();
        ObjectNode table = flights.unscheduledTable();
        table.withObject("/segmentsConfig").put("deletedSegmentsRetentionPeriod", "0s");
        flights.create(api, table);

        flights.load(api, TABLE, BATCHES);
        assertThat(listedFiles(api)).hasSize(BATCHES * PARTITIONS).hasSameElementsAs(storedSegments());
        assertThat(Figures.of(api.rows(TABLE))).isEqualTo(flights.visible());

        api.scheduleUntilAtRest(TABLE, MERGE);
        List<S3Path> merged = listedFiles(api);
        assertThat(merged).hasSize(PARTITIONS);
        Api.waitFor("the inputs to be swept")
                .untilAsserted(() -> assertThat(storedSegments()).hasSameElementsAs(merged));

        assertThat(Figures.of(api.rows(TABLE))).isEqualTo(flights.visible());
        assertThat(Figures.inObjects(s3, merged, processes.folder())).isEqualTo(flights.visible());
        assertThat(processes.folder().resolve("data/store")).doesNotExist();
        Api.waitFor("the local copies to go")
                .untilAsserted(() -> assertThat(processes.folder().resolve("data/controller/scratch"))
                        .isEmptyDirectory());
        assertThat(process.complaints()).isEmpty();
        assertThat(process.output())
                .contains("s3.secretKey=*****")
                .doesNotContain(SeaweedFs.ACCESS_KEY, SeaweedFs.SECRET_KEY);
    }

    @Test
    void aMissingBucketStopsTheStart() throws Exception {
        WinnowProcess process = processes.role("controller", properties(S3Path.parse("s3://mistyped/store")));

        assertThat(process.exitCode()).isEqualTo(1);
        assertThat(process.output())
                .contains("winnow: Cannot list s3://mistyped/store/checks: there is no such bucket.")
                .doesNotContain("Exception");
    }

    private WinnowProcess start(S3Path root) throws IOException {
        Path file = Files.write(processes.folder().resolve("s3.properties"), List.of(properties(root)));
        return processes.run("start", "--data-dir", "data", "-c", file.toString());
    }

    private String[] properties(S3Path root) {
        List<String> lines = new ArrayList<>(
                List.of("controller.data.dir=" + root, "controller.port=0", "controller.sweep.frequencyPeriod=1s"));
        s3.properties(CONTROLLER_PREFIX).forEach((key, value) -> lines.add(key + "=" + value));
        return lines.toArray(String[]::new);
    }

    private static List<S3Path> listedFiles(Api api) {
        return api.files(TABLE).stream()
                .map(file -> S3Path.parse(file.get("uri").asText()))
                .toList();
    }

    private List<S3Path> storedSegments() throws IOException {
        return s3.objects().list(store).stream()
                .map(S3Objects.Entry::path)
                .filter(path -> path.key().contains("/segments/"))
                .toList();
    }
}
