package io.winnow.benchmarks.workload;

import io.winnow.segment.MergeInput;
import io.winnow.spi.data.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roaringbitmap.IntConsumer;

/** DuckDB in this process: a peer, and the judge of every output. */
public final class DuckDb implements AutoCloseable {
    private final Connection connection;

    /** What a set of rows comes to, in whatever order and files they are. */
    public record Digest(long rows, String checksum) {}

    public DuckDb(int threads) throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        execute("SET threads = " + threads + "; SET autoinstall_known_extensions = false");
    }

    public static DuckDb onAllCores() throws SQLException {
        return new DuckDb(Runtime.getRuntime().availableProcessors());
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first value of the first row. */
    public String value(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            result.next();
            return String.valueOf(result.getString(1));
        }
    }

    /** The order of the columns counts, and so do their types. */
    public Digest digest(String query) throws SQLException {
        String[] parts = value("SELECT count(*) || ' ' || coalesce(sum(hash(t)), 0) FROM (" + query + ") t")
                .split(" ", 2);
        return new Digest(Long.parseLong(parts[0]), parts[1]);
    }

    /** A query for the rows of Parquet files. */
    public static String rowsOf(List<Path> files) {
        return files.stream()
                .map(DuckDb::literal)
                .collect(Collectors.joining(", ", "SELECT * FROM read_parquet([", "], hive_partitioning = false)"));
    }

    /** A query for the valid rows. A bit string for each file is the fastest way known to give DuckDB a bitmap. */
    public static String validRowsOf(List<MergeInput> inputs) {
        return inputs.stream().map(DuckDb::validRowsOf).collect(Collectors.joining(" UNION ALL "));
    }

    /** The Parquet files in a folder and below it. */
    public static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(file -> file.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
        }
    }

    /** The {@code columns} argument of {@code read_csv} and {@code read_json}. */
    public static String typesOf(List<Column> columns) {
        return columns.stream()
                .map(column -> "'" + column.name() + "': '" + typeOf(column) + "'")
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String typeOf(Column column) {
        return switch (column.type()) {
            case STRING -> "VARCHAR";
            case LONG -> "BIGINT";
            default -> column.type().name();
        };
    }

    public static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    private static String validRowsOf(MergeInput input) {
        int rows = input.validDocIds().isEmpty() ? 0 : input.validDocIds().last() + 1;
        byte[] bits = new byte[rows / 8 + 1];
        input.validDocIds().forEach((IntConsumer) row -> bits[row / 8] |= (byte) (0x80 >>> row % 8));
        return "SELECT * EXCLUDE (file_row_number) FROM read_parquet(" + literal(input.file())
                + ", file_row_number = true, hive_partitioning = false) WHERE get_bit(from_base64('"
                + Base64.getEncoder().encodeToString(bits) + "')::BIT, least(file_row_number, " + rows + ")::INT) = 1";
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
