package io.winnow.tasks.layout.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Granularity;
import io.winnow.spi.execute.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the task's queries in DuckDB, over rows that are given as SQL. */
class RefreshSqlTest {
    private static final RowOrder Z_ORDER = new RowOrder(RowOrder.Strategy.ZORDER, List.of("x0", "x1"));
    private static final RowOrder HILBERT = new RowOrder(RowOrder.Strategy.HILBERT, List.of("x0", "x1"));

    @Test
    void zOrderVisitsEachQuadrantInTurn() throws SQLException {
        assertThat(run(grid(2, 4), ordered(Z_ORDER, "x0", "x1")).stream().map(row -> "" + row.get(1) + row.get(2)))
                .containsExactly(
                        "00", "01", "10", "11", "02", "03", "12", "13", "20", "21", "30", "31", "22", "23", "32", "33");
    }

    @ParameterizedTest
    @CsvSource({"2, 32", "3, 8", "5, 4", "8, 2"})
    void hilbertOnlyEverStepsToANeighbouringCell(int axes, int side) throws SQLException {
        List<String> columns =
                IntStream.range(0, axes).mapToObj(axis -> "x" + axis).toList();

        List<List<Object>> path = run(
                grid(axes, side),
                ordered(new RowOrder(RowOrder.Strategy.HILBERT, columns), columns.toArray(String[]::new)));

        assertThat(path).hasSize((int) Math.pow(side, axes));
        for (int step = 1; step < path.size(); step++) {
            long distance = 0;
            for (int column = 1; column <= axes; column++) {
                distance += Math.abs((Long) path.get(step).get(column)
                        - (Long) path.get(step - 1).get(column));
            }
            assertThat(distance).as("step %d", step).isEqualTo(1);
        }
    }

    @Test
    void aCurveSeesOnlyTheOrderOfValuesWithNullsLast() throws SQLException {
        String skewed = """
                SELECT * REPLACE (
                    CASE x0 WHEN 7 THEN NULL WHEN 6 THEN 'NaN'::DOUBLE ELSE pow(1000, x0) - 5 END AS x0,
                    repeat('a long common prefix ', 9) || chr(97 + x1::INT) AS x1)
                FROM (%s)""".formatted(grid(2, 8));

        assertThat(run(skewed, ordered(HILBERT))).isEqualTo(run(grid(2, 8), ordered(HILBERT)));
    }

    @Test
    void rowsAreOrderedWithinTheirRange() throws SQLException {
        Arrangement arrangement = new Arrangement(null, List.of("x0"), RowOrder.by(List.of("x1")));

        assertThat(run(grid(2, 3), arrangement.rows(List.of("x0", "x1"), List.of(6L, 3L))).stream()
                        .map(row -> "" + row.get(1) + row.get(2)))
                .containsExactly("00", "10", "01", "11", "02", "12", "20", "21", "22");
    }

    @Test
    void aColumnsNameStaysAName() throws SQLException {
        String name = "a\" %s, 1; --";
        String rows = "SELECT * RENAME (x0 AS " + Sql.quote(name) + ") FROM (" + grid(2, 2) + ")";
        Arrangement arrangement =
                new Arrangement(null, List.of(name), new RowOrder(RowOrder.Strategy.HILBERT, List.of(name, "x1")));

        assertThat(run(rows, arrangement.dimensionValues()))
                .extracting(row -> row.get(0))
                .containsExactly(0L, 0L, 1L, 1L);
        assertThat(run(rows, arrangement.rows(List.of(name), List.of(2L, 2L))))
                .extracting(row -> row.get(1))
                .containsExactly(0L, 0L, 1L, 1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HOUR", "PT7M", "DAY", "WEEK", "MONTH", "QUARTER", "P5M", "YEAR"})
    void bucketsAreThoseOfThePlanner(String text) throws SQLException {
        Granularity granularity = Granularity.parse(text);
        List<Long> times = new ArrayList<>();
        Random random = new Random(1);
        for (long span : List.of(1L << 30, 1L << 42, 1L << 46, 1L << 61)) {
            random.longs(25, -span, span).mapToObj(Instant::ofEpochMilli).forEach(time -> {
                long start = granularity.start(time).toEpochMilli();
                times.addAll(List.of(start - 1, start, granularity.end(time).toEpochMilli() - 1));
            });
        }
        List<Long> expected = new ArrayList<>(times.stream()
                .collect(Collectors.groupingBy(
                        time -> granularity.start(Instant.ofEpochMilli(time)), TreeMap::new, Collectors.counting()))
                .values());
        expected.add(1L);

        assertThat(run(
                        "SELECT unnest(list_append(%s, NULL))::BIGINT AS %s".formatted(times, Sql.TIME),
                        new Arrangement(granularity, List.of(), null).buckets()))
                .extracting(row -> row.get(1))
                .isEqualTo(expected);
    }

    private static String ordered(RowOrder order, String... columns) {
        return new Arrangement(null, List.of(), order).rows(List.of(columns), List.of());
    }

    /** One row for each cell, with the columns x0, x1 and so on. */
    private static String grid(int axes, int side) {
        return "SELECT i AS %s, %s FROM range(%d) t(i)"
                .formatted(
                        Sql.SOURCE,
                        IntStream.range(0, axes)
                                .mapToObj(axis ->
                                        "i // %d %% %d AS x%d".formatted((int) Math.pow(side, axis), side, axis))
                                .collect(Collectors.joining(", ")),
                        (int) Math.pow(side, axes));
    }

    private static List<List<Object>> run(String input, String query) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("threads", "1");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE VIEW " + Sql.INPUT + " AS " + input);
            ResultSet result = statement.executeQuery(query);
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getObject(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
