package io.winnow.system.process;

import static io.winnow.system.process.Flights.TABLE;
import static io.winnow.system.support.Api.MERGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code kill -9} while a client appends and the schedule merges. */
class KillTest {
    private static final int KILLS = 2;
    private static final int BATCH_ROWS = 20;
    private static final int BATCHES_BEFORE_A_KILL = 25;

    @RegisterExtension
    final Processes processes = new Processes();

    private final AtomicInteger acknowledgedRows = new AtomicInteger();
    private Flights flights;

    @Test
    void acknowledgedBatchesSurviveAndMergingResumes() throws Exception {
        flights = Flights.bundled();
        WinnowProcess process = processes.start();
        flights.create(process.api(), flights.scheduledTable());

        for (int kill = 0; kill < KILLS; kill++) {
            killAmidWork(process);
            process = processes.start();

            // The batch that was under way may be there too, but only as a whole.
            int acknowledged = acknowledgedRows.get();
            List<String> visible = lines(process.api().rows(TABLE));
            assertThat(visible).isIn(List.of(upsertOf(acknowledged), upsertOf(acknowledged + BATCH_ROWS)));
        }

        Api api = process.api();
        flights.append(api, TABLE, acknowledgedRows.get(), flights.lines().size());
        Flights.awaitMerged(api);
        assertThat(lines(api.rows(TABLE))).isEqualTo(upsertOf(flights.lines().size()));
        assertThat(Figures.inFiles(api, TABLE)).isEqualTo(flights.visible());
        taskIds(api).forEach(api::awaitCompleted);
    }

    private void killAmidWork(WinnowProcess process) {
        Api api = process.api();
        int enoughRows = acknowledgedRows.get() + BATCHES_BEFORE_A_KILL * BATCH_ROWS;
        CompletableFuture<Void> writer =
                CompletableFuture.runAsync(() -> appendInOrder(api), job -> new Thread(job, "writer").start());
        Api.waitFor("a merge to run amid appends")
                .until(() -> writer.isDone() || (acknowledgedRows.get() >= enoughRows && isMerging(api)));
        assertThat(writer).isNotDone();

        process.kill();

        assertThatThrownBy(writer::join).hasCauseInstanceOf(UncheckedIOException.class);
    }

    private void appendInOrder(Api api) {
        for (int from = acknowledgedRows.get();
                from + BATCH_ROWS <= flights.lines().size();
                from += BATCH_ROWS) {
            flights.append(api, TABLE, from, from + BATCH_ROWS);
            acknowledgedRows.set(from + BATCH_ROWS);
        }
    }

    private static boolean isMerging(Api api) {
        return taskIds(api).stream()
                .flatMap(id -> api.task(id).get("subtasks").findValuesAsText("state").stream())
                .anyMatch("IN_PROGRESS"::equals);
    }

    private static List<String> taskIds(Api api) {
        return api.get("/tasks/" + MERGE).ok().json().findValuesAsText("taskId");
    }

    /** What a plain map keeps of the first rows. A line starts with its departure, and a tie goes to the later line. */
    private List<String> upsertOf(int rows) {
        Map<List<String>, List<String>> latest = new HashMap<>();
        for (String line : flights.lines().subList(0, rows)) {
            List<String> cells = List.of(line.split(","));
            latest.merge(
                    cells.subList(1, 4), cells, (held, next) -> next.get(0).compareTo(held.get(0)) >= 0 ? next : held);
        }
        return latest.values().stream()
                .map(cells -> String.join(",", cells))
                .sorted()
                .toList();
    }

    /** The rows as the CSV file writes them. */
    private static List<String> lines(List<JsonNode> rows) {
        return rows.stream()
                .map(row -> String.join(
                        ",",
                        row.get("departure").asText().replace('T', ' ').replace("Z", ""),
                        row.get("day").asText(),
                        row.get("origin").asText(),
                        row.get("destination").asText(),
                        row.get("delay").asText(),
                        row.get("distance").asText()))
                .sorted()
                .toList();
    }
}
