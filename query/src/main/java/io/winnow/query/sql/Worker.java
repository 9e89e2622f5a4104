package io.winnow.query.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import io.winnow.query.Engine;
import io.winnow.query.QueryException;
import io.winnow.query.SegmentView;
import io.winnow.query.StatisticsFilter;
import io.winnow.table.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The process that runs users' SQL, one query at a time, for a {@link WorkerProcess}. Inside one function call, such as
 * {@code range(1e9)}, DuckDB heeds neither its memory limit nor a cancel, so only ending the process stops every query.
 */
public final class Worker {
    /** The code of the JVM's own {@code -XX:+ExitOnOutOfMemoryError}. */
    static final int OUT_OF_MEMORY = 3;

    private static final Path STATUS = Path.of("/proc/self/status");
    private static final long WATCH_MILLIS = 20;

    private final SqlLimits limits;
    private @Nullable Begun begun;

    private record Begun(Select select, Instant now) {}

    private Worker(SqlLimits limits) {
        this.limits = limits;
    }

    /** Takes the limits as JSON, and ends with its standard input or its parent. */
    public static void main(String[] arguments) throws IOException {
        PrintStream replies = System.out;
        System.setOut(System.err);
        Worker worker = new Worker(Json.MAPPER.readValue(arguments[0], SqlLimits.class));
        ProcessHandle.current()
                .parent()
                .ifPresent(parent ->
                        parent.onExit().thenRun(() -> Runtime.getRuntime().halt(0)));
        if (Files.exists(STATUS)) {
            Executors.newSingleThreadScheduledExecutor()
                    .scheduleWithFixedDelay(worker::haltIfTooLarge, 0, WATCH_MILLIS, TimeUnit.MILLISECONDS);
        }
        try {
            BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String line = requests.readLine(); line != null; line = requests.readLine()) {
                replies.writeBytes(Json.bytes(worker.reply(Json.MAPPER.readValue(line, Messages.Request.class))));
                replies.println();
                replies.flush();
            }
        } catch (IOException | RuntimeException | Error e) {
            e.printStackTrace(System.err);
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }

    private void haltIfTooLarge() {
        try (Stream<String> lines = Files.lines(STATUS, ISO_8859_1)) {
            if (lines.filter(line -> line.startsWith("VmRSS:"))
                    .anyMatch(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 > limits.memoryBytes())) {
                Runtime.getRuntime().halt(OUT_OF_MEMORY);
            }
        } catch (IOException | UncheckedIOException e) {
            System.err.println("Cannot read " + STATUS + ": " + e);
        }
    }

    private Messages.Reply reply(Messages.Request request) throws IOException {
        SqlException failure;
        try {
            return new Messages.Reply(Json.MAPPER.valueToTree(answer(request)), null, "");
        } catch (QueryException e) {
            failure = explained(e);
        } catch (SqlException e) {
            failure = e;
        }
        return new Messages.Reply(NullNode.instance, failure.error(), String.valueOf(failure.getMessage()));
    }

    /** Each step has a new database, so nothing of one query is left for the next. */
    private Object answer(Messages.Request request) throws IOException {
        if (request instanceof Messages.Parse parse) {
            try (Engine engine = engineOver(List.of())) {
                begun = new Begun(Select.parse(parse.sql(), engine), parse.now());
                return begun.select().describe();
            }
        }
        Begun query = requireNonNull(begun);
        if (request instanceof Messages.Prune prune) {
            try (Engine engine = engineOver(List.of())) {
                StatisticsFilter.stopClock(engine, query.now());
                return TimePruning.needed(query.select(), prune, engine);
            }
        }
        Messages.Run run = (Messages.Run) request;
        try (Engine engine = engineOver(run.tables().stream()
                .flatMap(table -> table.parts().stream().map(SegmentView.Part::file))
                .toList())) {
            StatisticsFilter.stopClock(engine, query.now());
            TableViews.define(query.select().describe(), run.tables(), engine);
            return ResultFile.write(query.select(), engine, limits, run.result());
        }
    }

    private Engine engineOver(List<Path> files) throws IOException {
        return Engine.over(
                files,
                Map.of(
                        "threads",
                        Integer.toString(limits.threads()),
                        "memory_limit",
                        limits.engineBytes() + "B",
                        "temp_directory",
                        Path.of("spill").toAbsolutePath().toString(),
                        "max_temp_directory_size",
                        limits.spillBytes() + "B"));
    }

    private SqlException explained(QueryException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure.isOutOfMemory()) {
            return limits.outOfMemory();
        }
        if (message.matches("Binder Error: (Referenced column|.* does not have a column named).*")) {
            return new SqlException(SqlError.UNKNOWN_COLUMN, message);
        }
        return new SqlException(
                message.matches("(Binder|Catalog) Error.*") ? SqlError.NOT_ALLOWED : SqlError.EXECUTION, message);
    }
}
