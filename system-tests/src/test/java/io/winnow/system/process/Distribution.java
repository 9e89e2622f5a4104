package io.winnow.system.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** What the tests of a packaged Winnow share. */
final class Distribution {
    static final String VERSION = System.getProperty("winnow.version");
    static final String JAVA_OPTS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx384m";
    static final Map<String, String> ENVIRONMENT =
            Map.of("JAVA_HOME", System.getProperty("java.home"), "JAVA_OPTS", JAVA_OPTS);

    private Distribution() {}

    /** Unpacks the archive outside the checkout, under a path with spaces. Returns its top folder. */
    static Path unpack(Processes processes) throws IOException, InterruptedException {
        Path archive = Path.of("../distribution/target/winnow-" + VERSION + ".tar.gz");
        WinnowProcess tar = processes.launch(
                "tar", List.of("tar", "-xzf", archive.toAbsolutePath().toString()), Map.of());
        assertThat(tar.exitCode()).as(tar.output()).isZero();
        return processes.folder().resolve("winnow-" + VERSION);
    }

    /** The main job: the schedule leaves only the latest row of each key, in the files and for SQL. */
    static void mergesTheFlights(Api api) throws IOException, SQLException {
        Flights flights = Flights.bundled();
        flights.create(api, flights.scheduledTable());
        flights.load(api, Flights.TABLE, 4);
        Flights.awaitMerged(api);

        Figures visible = flights.visible();
        assertThat(Figures.inFiles(api, Flights.TABLE)).isEqualTo(visible);
        assertThat(api.sqlRows("SELECT count(*) FROM flights")).isEqualTo("[[" + visible.rows() + "]]");
    }
}
