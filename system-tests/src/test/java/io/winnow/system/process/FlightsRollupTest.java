package io.winnow.system.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The manual's configs, on the bundled flights. For other flights, add {@code -Dflights.rollup=ROWS,DELAY,DISTANCE} to
 * the properties of {@link Flights#chosen}. The figures were computed from the source files with plain SQL.
 */
class FlightsRollupTest extends OnSharedCluster {
    private static final String ROLLUP = "MergeRollupTask";
    private static final ManualPage PAGE = new ManualPage("merge-rollup.md");
    private static final Figures BY_DAY = Figures.parse(System.getProperty("flights.rollup", "6335,298152,23450855"));

    @TempDir
    Path scratch;

    @Test
    void oneLevelGivesARowForEachDayAndRoute() throws Exception {
        load(PAGE.json(0));

        api().scheduleUntilAtRest(Flights.TABLE, ROLLUP);

        assertThat(Figures.inFiles(api(), Flights.TABLE)).isEqualTo(BY_DAY);
        List<JsonNode> rows = api().rows(Flights.TABLE);
        assertThat(rows)
                .allMatch(row ->
                        row.get("departure").asText().equals(row.get("day").asText() + "T00:00:00Z"));
        assertThat(api().segments(Flights.TABLE))
                .hasSameSizeAs(
                        rows.stream().map(row -> row.get("day")).distinct().toList());
    }

    @Test
    void twoLevelsGiveTheSame() throws Exception {
        load(PAGE.json(1));

        List<JsonNode> tasks = api().scheduleUntilAtRest(Flights.TABLE, ROLLUP);

        assertThat(tasks.get(0).findValuesAsText("mergeLevel")).doesNotContain("daily");
        assertThat(Figures.inFiles(api(), Flights.TABLE)).isEqualTo(BY_DAY);
        assertThat(api().plan(Flights.TABLE, ROLLUP).findValuesAsText("reason"))
                .containsOnly("It has passed the last level, daily.");
    }

    @Test
    void movingToTheOfflineTableGivesTheSame() throws Exception {
        ManualPage page = new ManualPage("realtime-to-offline.md");
        load(page.json(0));
        api().createTable(page.json(1));

        api().scheduleUntilAtRest("flights_REALTIME", "RealtimeToOfflineSegmentsTask");

        assertThat(api().rows("flights_REALTIME")).isEmpty();
        assertThat(Figures.inFiles(api(), "flights_OFFLINE")).isEqualTo(BY_DAY);
    }

    /** The schedule is checked, and then taken off, so that it cannot fire in between. */
    private void load(String config) throws Exception {
        Flights flights = Flights.chosen(scratch);
        ObjectNode table = (ObjectNode) Api.json(config);
        api().createSchema(flights.example().schema().toString());
        assertThat(api().post("/tables/validate", config).ok().json().path("unrecognizedProperties"))
                .isEmpty();
        table.findParents("schedule").forEach(task -> ((ObjectNode) task).remove("schedule"));
        api().createTable(table.toString());
        flights.load(api(), Flights.TABLE, 5);
    }
}
