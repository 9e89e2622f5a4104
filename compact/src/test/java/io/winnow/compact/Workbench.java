package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Folders with spaces in their names, and DuckDB to write inputs and to say what the outputs should hold. */
abstract class Workbench {
    static final Resources RESOURCES = new Resources(2, 64 << 20);

    @TempDir
    Path home;

    Path in;
    Path out;
    private Connection duck;

    @BeforeEach
    void open() throws Exception {
        in = Files.createDirectory(home.resolve("my input"));
        out = home.resolve("my output");
        duck = DriverManager.getConnection("jdbc:duckdb:");
        execute("SET autoinstall_known_extensions = false; SET threads = 1");
    }

    @AfterEach
    void close() throws SQLException {
        duck.close();
    }

    CompactSettings settings(String... key) {
        return new CompactSettings(Places.local(in, out), List.of(key), Optional.empty(), 512 << 20, List.of());
    }

    CompactSettings highest(String comparison, String... key) {
        return new CompactSettings(Places.local(in, out), List.of(key), Optional.of(comparison), 512 << 20, List.of());
    }

    CompactSettings sized(long targetBytes) {
        return new CompactSettings(Places.local(in, out), List.of(), Optional.empty(), targetBytes, List.of());
    }

    static Outcome compact(CompactSettings settings) throws Exception {
        Compactor compactor = new Compactor(RESOURCES);
        return compactor.run(compactor.plan(settings), fraction -> {});
    }

    Path write(String name, String select, String... options) throws Exception {
        Path file = in.resolve(name);
        Files.createDirectories(file.getParent());
        execute("COPY (" + select + ") TO '" + file + "' ("
                + String.join(
                        ", ",
                        Stream.concat(Stream.of("FORMAT parquet"), Stream.of(options))
                                .toList()) + ")");
        return file;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = duck.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Each row as its values, with a bar between them. */
    List<String> query(String sql) throws SQLException {
        try (Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery("SELECT COLUMNS(*)::VARCHAR FROM (" + sql + ")")) {
            List<String> rows = new ArrayList<>();
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= columns; column++) {
                    values.add(result.getString(column));
                }
                rows.add(String.join("|", values));
            }
            return rows;
        }
    }

    /** A plain read of OUT, which fails or differs if its files have different schemas. */
    String output() {
        return "FROM read_parquet('" + out + "/**/*.parquet', hive_partitioning = true)";
    }

    String input(String... options) {
        return "FROM read_parquet('" + in + "/**/*.parquet', hive_partitioning = true"
                + Stream.of(options).map(option -> ", " + option).collect(Collectors.joining()) + ")";
    }

    void assertOutputIs(String expected) throws SQLException {
        assertThat(query(output() + " ORDER BY ALL"))
                .isNotEmpty()
                .isEqualTo(query("FROM (" + expected + ") ORDER BY ALL"));
    }

    List<String> types(String select) throws SQLException {
        return query("SELECT column_name, column_type FROM (DESCRIBE " + select + ")");
    }

    /** All but the root, whose name means nothing. */
    List<String> schema(Path file) throws SQLException {
        return query("SELECT name, type, type_length, repetition_type, num_children, converted_type, scale, precision,"
                + " field_id, logical_type FROM parquet_schema('" + file + "') OFFSET 1");
    }

    static List<String> files(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    /** Every file and folder beside and in IN, with the files' bytes. */
    Map<Path, String> everything() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(home)) {
            for (Path path : paths.toList()) {
                contents.put(
                        path,
                        Files.isRegularFile(path) ? Base64.getEncoder().encodeToString(Files.readAllBytes(path)) : "");
            }
        }
        return contents;
    }

    void assertRefused(CompactSettings settings, ErrorCode code, String... words) throws IOException {
        Map<Path, String> before = everything();
        assertThatThrownBy(() -> compact(settings))
                .isInstanceOfSatisfying(
                        WinnowException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(code))
                .hasMessageContainingAll(words);
        assertThat(everything()).isEqualTo(before);
    }
}
