package io.winnow.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Posts each file of a folder, such as the data of apache/parquet-testing, and compares the rows with DuckDB's. Run it
 * with -Dparquet.testing=FOLDER.
 */
@EnabledIfSystemProperty(named = ParquetCorpusTest.FOLDER, matches = ".+")
class ParquetCorpusTest {
    static final String FOLDER = "parquet.testing";

    @TempDir
    Path directory;

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty(FOLDER)))) {
            return files.filter(file -> file.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void givesTheRowsThatDuckDbReads(Path file) throws IOException, SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duckDb.createStatement()) {
            sql.execute("SET TimeZone = 'UTC'");
            List<Field> fields = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            List<String> actual = new ArrayList<>();
            try (ResultSet columns = sql.executeQuery("DESCRIBE FROM '" + file + "'")) {
                while (columns.next()) {
                    Field field = field(fields.size() + 1, columns.getString(1), columns.getString(2));
                    fields.add(field);
                    String name = '"' + field.name() + '"';
                    expected.add((field.type() == DataType.JSON ? "to_json(" + name + ")" : name) + "::VARCHAR");
                    actual.add(name + (field.type() == DataType.TIMESTAMP ? "::TIMESTAMP" : "") + "::VARCHAR");
                }
            }
            TestTable table = new TestTable(fields, null, TestTable.of().partitioning(), null);
            Path staged = directory.resolve("staged.parquet");
            Files.write(
                    staged,
                    table.export(
                            RowFormat.PARQUET,
                            table.post(RowFormat.PARQUET.contentType(), Files.readAllBytes(file))
                                    .rows()));

            assertThat(rows(sql, actual, staged)).isNotEmpty().isEqualTo(rows(sql, expected, file));
        }
    }

    private static Field field(int id, String name, String duckType) {
        boolean list = duckType.matches("\\w+\\[]");
        String item = list ? duckType.replace("[]", "") : duckType;
        DataType type = switch (item.replaceFirst("^DECIMAL\\(\\d+,\\d+\\)$", "DECIMAL")) {
            case "BOOLEAN" -> DataType.BOOLEAN;
            case "TINYINT", "SMALLINT", "INTEGER" -> DataType.INT;
            case "BIGINT" -> DataType.LONG;
            case "FLOAT" -> DataType.FLOAT;
            case "DOUBLE" -> DataType.DOUBLE;
            case "DECIMAL" -> DataType.BIG_DECIMAL;
            case "VARCHAR" -> DataType.STRING;
            case "BLOB" -> DataType.BYTES;
            case "TIMESTAMP" -> DataType.TIMESTAMP;
            default -> DataType.JSON;
        };
        int scale = type == DataType.BIG_DECIMAL ? Integer.parseInt(item.replaceAll(".*,|\\)", "")) : 0;
        return new Field(id, name, type, list, scale, Field.Role.DIMENSION, null, null, null, null, false);
    }

    private static List<String> rows(Statement sql, List<String> texts, Path file) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = sql.executeQuery("SELECT " + texts + "::VARCHAR FROM '" + file + "'")) {
            while (result.next()) {
                rows.add(result.getString(1));
            }
        }
        return rows;
    }
}
