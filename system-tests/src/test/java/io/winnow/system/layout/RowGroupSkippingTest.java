package io.winnow.system.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/**
 * How many row groups a filter on two columns can skip under each order. It prints the figures of the manual, for the
 * bundled flights or for the Parquet file that {@code -Dflights.file} names.
 */
class RowGroupSkippingTest extends OnSharedCluster {
    private static final String REFRESH = "RefreshSegmentTask";
    private static final String FLIGHTS = "flights";
    private static final int ROW_GROUPS = 50;
    private static final String DELAYS = "(-30, -11), (-10, -1), (0, 14), (15, 59), (60, 600)";
    private static final String DISTANCES = "(0, 249), (250, 499), (500, 999), (1000, 1999), (2000, 5000)";
    private static final String ANY = "(-100000, 100000)";
    private static final String SKIPPED = """
            WITH bounds AS (
                SELECT
                    min(stats_min_value::INT) FILTER (path_in_schema = 'delay') AS min_delay,
                    max(stats_max_value::INT) FILTER (path_in_schema = 'delay') AS max_delay,
                    min(stats_min_value::INT) FILTER (path_in_schema = 'distance') AS min_distance,
                    max(stats_max_value::INT) FILTER (path_in_schema = 'distance') AS max_distance
                FROM parquet_metadata(FILES) WHERE path_in_schema IN ('delay', 'distance')
                GROUP BY file_name, row_group_id)
            SELECT 100 * avg((max_delay < delay.low OR min_delay > delay.high
                OR max_distance < distance.low OR min_distance > distance.high)::INT)
            FROM bounds, (VALUES %s) delay(low, high), (VALUES %s) distance(low, high)""";

    /** Percentages of the row groups, as means over the filters. */
    private record Skipped(double both, double delayAlone, double distanceAlone) {}

    @Test
    void curvesSkipMoreThanTheUnsortedTable() throws IOException, SQLException {
        api().createSchema(Files.readString(Path.of("..", "examples", "flights", "schema.json")));
        api().createTable("{\"tableName\": \"flights\", \"tableType\": \"OFFLINE\"}");
        String file = System.getProperty("flights.file");
        if (file == null) {
            ManualPage.appendFlights(api(), FLIGHTS, 1);
        } else {
            api().append(FLIGHTS, "application/vnd.apache.parquet", Files.readAllBytes(Path.of(file)));
        }

        Skipped unsorted = layOut("none", "");
        Skipped plain = layOut("order", "delay,distance");
        for (String curve : List.of("zorder", "hilbert")) {
            Skipped skipped = layOut(curve, "delay,distance");

            assertThat(skipped.both()).as(curve).isGreaterThan(unsorted.both() + 50);
            assertThat(skipped.distanceAlone()).as(curve).isGreaterThan(plain.distanceAlone());
        }
    }

    private Skipped layOut(String strategy, String columns) throws SQLException {
        String contents = "SELECT count(*) || ' ' || sum(hash(f)) FROM read_parquet(FILES) f";
        String before = query(contents);
        long rows = Long.parseLong(query("SELECT count(*) FROM read_parquet(FILES)"));
        api().put("/tables/" + FLIGHTS, """
                {"tableName": "flights", "tableType": "OFFLINE", "task": {"taskTypeConfigsMap": {"RefreshSegmentTask":
                  {"order_strategy": "%s", "order_by": "%s", "maxRowsPerSegment": "%d"}}}}""".formatted(strategy, columns, (rows + ROW_GROUPS - 1) / ROW_GROUPS))
                .ok();

        assertThat(api().scheduleUntilAtRest(FLIGHTS, REFRESH)).hasSize(1);

        assertThat(query(contents)).isEqualTo(before);
        assertThat(query("SELECT count(*) FROM parquet_metadata(FILES) WHERE path_in_schema = 'delay'"))
                .isEqualTo(Integer.toString(ROW_GROUPS));
        Skipped skipped = new Skipped(skipped(DELAYS, DISTANCES), skipped(DELAYS, ANY), skipped(ANY, DISTANCES));
        System.out.printf(
                Locale.ROOT,
                "Skipped of %d rows under %s: both %.1f%%, delay %.1f%%, distance %.1f%%%n",
                rows,
                strategy,
                skipped.both(),
                skipped.delayAlone(),
                skipped.distanceAlone());
        return skipped;
    }

    private double skipped(String delays, String distances) throws SQLException {
        return Double.parseDouble(query(SKIPPED.formatted(delays, distances)));
    }

    private String query(String select) throws SQLException {
        return TableFiles.query(api(), FLIGHTS, select).get(0);
    }
}
