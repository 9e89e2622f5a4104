package io.winnow.query;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** One in-memory DuckDB. It loads no extension, and reaches only the files that it is given. */
public final class Engine implements AutoCloseable {
    private static final long POLL_MILLIS = 100;

    private final DuckDBConnection connection;
    private final Watch watch;

    /** Called now and then while a statement runs. What it throws stops the statement. */
    @FunctionalInterface
    public interface Watch {
        Watch NEVER_STOPS = () -> {};

        void check() throws IOException;
    }

    private Engine(DuckDBConnection connection, Watch watch) {
        this.connection = connection;
        this.watch = watch;
    }

    /** On one thread. */
    public static Engine open(Budget budget, Watch watch) throws IOException {
        Path folder = budget.folder();
        return connect(
                Map.of(
                        "threads",
                        "1",
                        "memory_limit",
                        budget.memoryBytes() + "B",
                        "temp_directory",
                        folder == null
                                ? ""
                                : folder.resolve("spill-" + UUID.randomUUID()).toString(),
                        DuckDBDriver.JDBC_STREAM_RESULTS,
                        "true"),
                folder == null ? "" : "SET allowed_directories = [" + SqlText.string(folder.toString()) + "];",
                watch);
    }

    /** With these of DuckDB's settings. It reaches only these files and its spill, and computes a result whole. */
    public static Engine over(Collection<Path> files, Map<String, String> settings) throws IOException {
        return connect(
                settings,
                files.stream()
                        .map(file -> SqlText.string(file.toString()))
                        .collect(Collectors.joining(", ", "SET allowed_paths = [", "]::VARCHAR[];")),
                Watch.NEVER_STOPS);
    }

    private static Engine connect(Map<String, String> given, String allowing, Watch watch) throws IOException {
        Properties settings = new Properties();
        settings.putAll(given);
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("allow_persistent_secrets", "false");
        try {
            Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
            try (Statement statement = connection.createStatement()) {
                statement.execute(allowing
                        + "SET TimeZone = 'UTC'; SET enable_external_access = false; SET lock_configuration = true");
            } catch (SQLException e) {
                connection.close();
                throw e;
            }
            return new Engine((DuckDBConnection) connection, watch);
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }

    public record ResultColumn(String name, String type) {}

    /** Binds a query, and does not run it. */
    public List<ResultColumn> describe(String sql) throws IOException {
        try (PreparedStatement unrun = connection.prepareStatement(sql)) {
            ResultSetMetaData shape = unrun.getMetaData();
            List<ResultColumn> columns = new ArrayList<>();
            for (int column = 1; column <= shape.getColumnCount(); column++) {
                columns.add(new ResultColumn(shape.getColumnLabel(column), shape.getColumnTypeName(column)));
            }
            return columns;
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }

    /** Starts a query. Its rows are computed as they are read, and another statement ends it. */
    public ResultRows select(String sql) throws IOException {
        return select(sql, null);
    }

    /** As {@link #select(String)}, for many rows. It binds the query twice, so as to fetch its strings faster. */
    ResultRows selectMany(String sql) throws IOException {
        ResultShape shape;
        try (PreparedStatement unrun = connection.prepareStatement(sql)) {
            shape = ResultShape.withEncodedText(unrun.getMetaData());
        } catch (SQLException e) {
            throw new QueryException(e);
        }
        return shape.encodesText() ? select(shape.selectFrom(sql), shape) : select(sql);
    }

    private ResultRows select(String sql, @Nullable ResultShape shape) throws IOException {
        try {
            Statement statement = connection.createStatement();
            ResultSet rows = watched(statement, () -> statement.executeQuery(sql));
            return new ResultRows(statement, rows, shape == null ? ResultShape.of(rows.getMetaData()) : shape);
        } catch (SQLException e) {
            if (String.valueOf(e.getMessage()).endsWith("Invalid result set")) {
                // The driver drops the reason if a stream fails before its first rows. This fails alike, and keeps it.
                execute("EXPLAIN ANALYZE " + sql);
            }
            throw new QueryException(e);
        }
    }

    public void execute(String sql) throws IOException {
        try (Statement statement = connection.createStatement()) {
            watched(statement, () -> statement.execute(sql));
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }

    /** Another connection to the same database, for a statement that must run while a query is open. */
    DuckDBConnection sideConnection() throws SQLException {
        return connection.duplicate();
    }

    /** Native code does not see an interrupt, so the statement runs on a thread of its own while this one watches. */
    private <T> T watched(Statement statement, Callable<T> call) throws IOException, SQLException {
        FutureTask<T> result = new FutureTask<>(call);
        Thread thread = new Thread(result, Thread.currentThread().getName() + " query");
        thread.setDaemon(true);
        thread.start();
        try {
            while (true) {
                try {
                    return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillRunning) {
                    watch.check();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The query was stopped");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e.getCause());
        } finally {
            cancel(statement, result);
        }
    }

    /** A cancel that comes before the statement has begun is lost, so it is repeated. */
    private static void cancel(Statement statement, Future<?> result) {
        try {
            while (!result.isDone()) {
                statement.cancel();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            }
        } catch (SQLException closedOnEnding) {
            // The statement has ended, which is all that was wanted.
        }
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }
}
