package io.winnow.system.process;

import static io.winnow.system.process.Flights.PARTITIONS;
import static io.winnow.system.process.Flights.TABLE;
import static io.winnow.system.support.Api.MERGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code winnow start} through a table's whole life. {@link Flights#chosen} says how to run it on more flights. */
class StartTest {
    private static final int BATCHES = 120;

    @RegisterExtension
    final Processes processes = new Processes();

    private Flights flights;

    @Test
    void theFiguresHoldThroughBothPhasesAndAKill() throws Exception {
        WinnowProcess first = processes.start();
        flights = Flights.chosen(processes.folder());
        Api api = first.api();
        flights.create(api, flights.unscheduledTable());
        flights.load(api, TABLE, BATCHES);
        List<String> loaded = api.segments(TABLE);
        assertThat(loaded).hasSize(BATCHES * PARTITIONS);
        assertThat(Figures.inFiles(api, TABLE).rows()).isEqualTo(flights.lines().size());
        assertFigures("before the merge", api);

        api.awaitInformedPlan(TABLE, MERGE);
        JsonNode task = api.awaitCompleted(api.schedule(TABLE, MERGE).orElseThrow());
        List<String> inputs = task.findValues("inputs").stream()
                .flatMap(names -> Api.texts(names).stream())
                .toList();
        assertThat(task.get("subtasks")).hasSize(PARTITIONS);
        assertThat(api.files(TABLE))
                .filteredOn(file -> inputs.contains(file.get("segment").asText()))
                .hasSameSizeAs(inputs)
                .allMatch(file -> file.get("validRows").asLong() == 0);
        assertFigures("between the phases", api);

        api.scheduleUntilAtRest(TABLE, MERGE);
        List<String> merged = api.segments(TABLE);
        assertThat(merged).hasSize(PARTITIONS).doesNotContainAnyElementsOf(loaded);
        assertFigures("after the phases", api);
        assertThat(processes.loadedClasses(first))
                .anyMatch(line -> line.startsWith("io.winnow.table.store.LocalStore "))
                .noneMatch(line -> line.startsWith("software.amazon."));
        assertThat(first.complaints()).isEmpty();

        first.kill();
        WinnowProcess second = processes.start();
        api = second.api();
        assertFigures("after kill -9", api);
        assertThat(api.segments(TABLE)).isEqualTo(merged);

        Figures inFiles = Figures.inFiles(api, TABLE);
        System.out.println("DuckDB, at rest: " + inFiles);
        assertThat(inFiles).isEqualTo(flights.visible());

        second.stop();
        assertThat(second.complaints()).isEmpty();
    }

    @Test
    void aSecondProcessIsToldWhatIsInUse() throws Exception {
        Api api = processes.start().api();
        String port = Integer.toString(api.url().getPort());

        WinnowProcess sameFolder = processes.start();
        WinnowProcess samePort = processes.run("start", "--port", port, "--data-dir", "other");

        assertThat(sameFolder.exitCode()).isEqualTo(1);
        assertThat(sameFolder.output()).contains("winnow: Another Winnow process is using data", "--data-dir");
        assertThat(samePort.exitCode()).isEqualTo(1);
        assertThat(samePort.output()).contains("winnow: Cannot listen on 127.0.0.1:" + port);
        assertThat(samePort.complaints()).isEmpty();
        api.get("/health").ok();
    }

    @Test
    void aStopAmidMergesAndTheRestartAreQuiet() throws Exception {
        flights = Flights.bundled();
        WinnowProcess first = processes.start();
        Api api = first.api();
        flights.create(api, flights.unscheduledTable());
        flights.load(api, TABLE, 30);
        hangUpAmidABody(api.url());
        api.awaitInformedPlan(TABLE, MERGE);
        String task = api.schedule(TABLE, MERGE).orElseThrow();
        first.awaitOutput(Pattern.compile("Subtask \\S+ starts"));

        first.stop();
        assertThat(first.exitCode()).isZero();
        WinnowProcess second = processes.start();
        second.api().awaitCompleted(task);

        assertThat(Figures.of(second.api().rows(TABLE))).isEqualTo(flights.visible());
        assertThat(first.complaints()).isEmpty();
        assertThat(second.complaints()).isEmpty();
    }

    /** As a minion does that is stopped during a call. The row is whole, and must not be committed. */
    private void hangUpAmidABody(URI url) throws IOException {
        String request = "POST /tables/flights/rows HTTP/1.1\r\nHost: localhost\r\n"
                + "Content-Type: text/csv\r\nContent-Length: 1000\r\n\r\n"
                + flights.example().header() + "\n2001-01-03 08:00:00,2001-01-03,SFO,JFK,1,2\n";
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            socket.getOutputStream().write(request.getBytes(UTF_8));
        }
    }

    private void assertFigures(String moment, Api api) {
        Figures seen = Figures.of(api.rows(TABLE));
        List<JsonNode> files = api.files(TABLE);
        System.out.printf(
                "%s: %s, of %d rows in %d segments%n", moment, seen, Figures.sum(files, "rows"), files.size());
        assertThat(seen).as(moment).isEqualTo(flights.visible());
    }
}
