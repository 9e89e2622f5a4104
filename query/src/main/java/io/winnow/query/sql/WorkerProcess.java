package io.winnow.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.spi.data.TimeRange;
import io.winnow.table.config.Field;
import io.winnow.table.json.Json;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A running {@link Worker}. A query is {@link #parse}, any number of {@link #prune}, and {@link #run}, from one thread. */
public final class WorkerProcess implements AutoCloseable {
    /** It needs no credentials, and options meant for this JVM would not suit it. */
    private static final Pattern INHERITED = Pattern.compile("LANG|LC_\\w+|(DY)?LD_LIBRARY_PATH");

    private static final String LOG = "worker.log";
    private static final int LOG_SHOWN = 1_000;

    private final Process process;
    private final SqlLimits limits;
    private final Path folder;

    private WorkerProcess(Process process, SqlLimits limits, Path folder) {
        this.process = process;
        this.limits = limits;
        this.folder = folder;
    }

    /** @param folder an empty one for all that it writes, which the caller deletes */
    public static WorkerProcess start(SqlLimits limits, Path folder) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + (limits.heapBytes() >> 20) + "m",
                        "-Xms32m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-XX:-CreateCoredumpOnCrash",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+DisplayVMOutputToStderr",
                        "-Xlog:disable",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + folder.toAbsolutePath(),
                        "-cp",
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .map(entry -> new File(entry).getAbsolutePath())
                                .collect(Collectors.joining(File.pathSeparator)),
                        Worker.class.getName(),
                        Json.MAPPER.writeValueAsString(limits))
                .directory(folder.toFile())
                .redirectError(folder.resolve(LOG).toFile());
        builder.environment().keySet().removeIf(INHERITED.asMatchPredicate().negate());
        return new WorkerProcess(builder.start(), limits, folder);
    }

    /** @param now what the query takes for the current time */
    public Messages.Parsed parse(String sql, Instant now) throws IOException {
        return ask(new Messages.Parse(sql, now), Messages.Parsed.class);
    }

    /** The positions of the ranges in which a row may bear on the result. */
    public RoaringBitmap prune(String table, List<Field> fields, Field time, List<TimeRange> ranges)
            throws IOException {
        return ask(new Messages.Prune(table, fields, time, ranges), RoaringBitmap.class);
    }

    public Messages.Result run(List<Messages.Table> tables, Path result) throws IOException {
        return ask(new Messages.Run(tables, result.toAbsolutePath()), Messages.Result.class);
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    private <T> T ask(Messages.Request request, Class<T> type) throws IOException {
        String line = exchange(Json.bytes(request));
        if (line == null || !line.startsWith("{")) {
            throw ended();
        }
        Messages.Reply reply = Json.MAPPER.readValue(line, Messages.Reply.class);
        if (reply.error() != null) {
            throw new SqlException(reply.error(), reply.message());
        }
        return Json.MAPPER.treeToValue(reply.value(), type);
    }

    private @Nullable String exchange(byte[] request) {
        try {
            OutputStream requests = process.getOutputStream();
            requests.write(request);
            requests.write('\n');
            requests.flush();
            return process.inputReader(UTF_8).readLine();
        } catch (IOException ended) {
            return null;
        }
    }

    private SqlException ended() throws IOException {
        process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
        close();
        if (process.exitValue() == Worker.OUT_OF_MEMORY) {
            return limits.outOfMemory();
        }
        String log = new String(Files.readAllBytes(folder.resolve(LOG)), UTF_8);
        return new SqlException(
                SqlError.EXECUTION,
                "The process that ran the query ended with code %d. %s"
                        .formatted(process.exitValue(), log.substring(0, Math.min(log.length(), LOG_SHOWN)))
                        .strip());
    }

    /** Ends the process and its query. For any thread. */
    @Override
    public void close() {
        // Unlike the process's own method, the handle's does not wait to close a stream that another thread is using.
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }
}
