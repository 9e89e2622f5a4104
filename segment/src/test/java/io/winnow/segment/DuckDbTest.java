package io.winnow.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.segment.file.GroupSize;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

/** An engine that shares no code with Winnow or parquet-java reads the outputs, and prunes by their statistics. */
class DuckDbTest {
    private static final List<Column> COLUMNS = RandomData.everyColumn();

    @TempDir
    Path directory;

    private Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        execute("SET threads = 1; SET autoinstall_known_extensions = false");
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    @Test
    void itsOwnPagesAreCopiedThoughTheyHaveNoCrcAndNoIndex() throws IOException, SQLException {
        Path input = directory.resolve("duck.parquet");
        String rows = "SELECT i, 'row ' || i AS s, if(i = 40000, 'NaN'::DOUBLE, i / 2) AS d FROM range(49152) t(i)";
        execute("COPY (" + rows + ") TO '" + input + "' (COMPRESSION zstd, ROW_GROUP_SIZE 16384)");

        Path merged = new UnionFiles(new Footers().read(input).schema(), Map.of())
                .merge(List.of(new MergeInput(input, Rows.all(49_152))), OutputLimits.NONE, directory, done -> {}, 2)
                .get(0)
                .path();

        assertThat(FileAudit.pages(merged, 0, 2))
                .map(page -> page.getFirst_row_index())
                .containsExactly(0L, 20_000L, 32_768L);
        assertThat(count(merged, "s = 'row ' || i AND d = i / 2")).isEqualTo(49_151);
        assertThat(count(merged, "d > 1e9")).isEqualTo(1);
        assertThat(count(merged, "i = 49151")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void filtersFindTheRowsThatTheValuesPromise(long seed) throws IOException, SQLException {
        RandomData random = new RandomData(seed);
        List<List<Object>> written = random.rows(COLUMNS, 600);
        RoaringBitmap valid = Rows.all(600);
        IntStream.range(0, 100).forEach(i -> valid.remove(200 + random.below(400)));
        List<MergeInput> inputs = List.of(new MergeInput(
                Rows.write(directory.resolve("in"), COLUMNS, written, 20).path(), valid));
        Path merged = Merge.run(
                        inputs,
                        COLUMNS,
                        new OutputShape(Codec.DEFAULT, OutputLimits.NONE, new GroupSize(20, 1 << 20)),
                        directory,
                        fraction -> {},
                        MergeHost.withThreads(1))
                .outputs()
                .get(0)
                .path();
        List<List<Object>> rows = Rows.select(written, valid);

        for (int i = 0; i < COLUMNS.size(); i++) {
            int index = i;
            String name = COLUMNS.get(i).name();
            List<Object> values = rows.stream()
                    .map(row -> row.get(index))
                    .filter(Objects::nonNull)
                    .toList();
            assertThat(count(merged, name + " IS NULL")).as(name).isEqualTo(rows.size() - values.size());
            if (!COLUMNS.get(i).multiValue() && !values.isEmpty()) {
                checkFilters(merged, name, values, Collections.min(values, DuckDbTest::compare));
                checkFilters(merged, name, values, Collections.max(values, DuckDbTest::compare));
                checkFilters(merged, name, values, values.get(random.below(values.size())));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd", "zstd:19", "snappy", "gzip", "lz4", "uncompressed"})
    void everyValueSurvivesARoundTripThroughDuckDb(String codec) throws IOException, SQLException {
        List<List<Object>> rows = new ArrayList<>(new RandomData(4).rows(COLUMNS, 2000));
        // DuckDB marks a column without nulls as required, and a segment's columns are optional.
        rows.add(Collections.nCopies(COLUMNS.size(), null));
        Path ours =
                Rows.write(directory, COLUMNS, Codec.parse(codec), rows, 700).path();
        Path theirs = directory.resolve("theirs");
        String ids = COLUMNS.stream()
                .map(column -> column.name() + ": " + column.id())
                .collect(Collectors.joining(", "));

        execute("COPY (FROM read_parquet('%s')) TO '%s' (FORMAT parquet, FIELD_IDS {%s})".formatted(ours, theirs, ids));

        Rows.assertSame(Rows.read(theirs, COLUMNS, null), rows);
    }

    @Test
    void aFileWithoutFieldIdsIsRefusedRatherThanReadAsNulls() throws SQLException {
        Path file = directory.resolve("plain");
        execute("COPY (SELECT 1 AS one_int) TO '%s' (FORMAT parquet)".formatted(file));

        assertThatThrownBy(() -> SegmentReader.open(file))
                .isInstanceOf(DamagedSegmentException.class)
                .hasMessageContaining("one_int has no field id");
    }

    private void checkFilters(Path file, String name, List<Object> values, Object probe) throws SQLException {
        Map<String, Integer> signs = Map.of(" < ", -1, " = ", 0, " > ", 1);
        for (Map.Entry<String, Integer> operator : signs.entrySet()) {
            String filter = name + operator.getKey() + literal(probe);
            long expected = values.stream()
                    .filter(value -> Integer.signum(compare(value, probe)) == operator.getValue())
                    .count();
            assertThat(count(file, filter)).as(filter).isEqualTo(expected);
        }
    }

    /** In SQL the two zeros are equal. */
    private static int compare(Object left, Object right) {
        return left instanceof Float || left instanceof Double
                ? Double.compare(((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0)
                : FileAudit.compare(left, right);
    }

    private static String literal(Object value) {
        if (value instanceof String || value instanceof Bytes) {
            String blob = "from_hex('" + HexFormat.of().formatHex(ParquetJavaWriter.binary(value)) + "')";
            return value instanceof String ? "decode(" + blob + ")" : blob;
        }
        if (value instanceof Instant instant) {
            return "make_timestamptz(" + ParquetJavaWriter.micros(instant) + ")";
        }
        return "'" + (value instanceof BigDecimal decimal ? decimal.toPlainString() : value) + "'";
    }

    private long count(Path file, String filter) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result =
                        statement.executeQuery("SELECT count(*) FROM read_parquet('" + file + "') WHERE " + filter)) {
            result.next();
            return result.getLong(1);
        }
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
