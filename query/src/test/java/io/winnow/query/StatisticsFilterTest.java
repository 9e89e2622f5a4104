package io.winnow.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.segment.ColumnStatistics;
import io.winnow.segment.SegmentWriter;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class StatisticsFilterTest {
    private static final Instant NOW = Instant.parse("2001-01-09T12:00:00Z");
    private static final List<Column> FLIGHT = List.of(
            Column.of(1, "n", DataType.INT),
            Column.of(2, "at", DataType.TIMESTAMP),
            Column.of(3, "Or'igin", DataType.STRING),
            Column.of(4, "late", DataType.BOOLEAN),
            new Column(5, "tags", DataType.STRING, true, 0, null));

    private record Samples(List<Object> values, List<String> constants) {}

    private static final Map<DataType, Samples> SAMPLES = Map.ofEntries(
            Map.entry(
                    DataType.INT,
                    new Samples(List.of(-1, 2, Integer.MAX_VALUE), List.of("2", "1.5", "'2'", "2e0", "3000000000"))),
            Map.entry(
                    DataType.LONG,
                    new Samples(
                            List.of(Long.MIN_VALUE, 9007199254740992L, 9007199254740993L),
                            List.of("9007199254740993", "9007199254740992e0", "-99999999999999999999"))),
            Map.entry(
                    DataType.FLOAT,
                    new Samples(List.of(-0.0f, 0.1f, Float.NaN), List.of("0", "0.1", "0.1e0", "'NaN'"))),
            Map.entry(
                    DataType.DOUBLE,
                    new Samples(List.of(-0.0, 0.1, Double.NaN), List.of("0", "0.1", "0.1::FLOAT", "'inf'::DOUBLE"))),
            Map.entry(
                    DataType.BIG_DECIMAL,
                    new Samples(
                            List.of(new BigDecimal("-1.00"), new BigDecimal("1.00"), new BigDecimal("1.01")),
                            List.of("1", "1.005", "1.004", "'1.01'"))),
            Map.entry(DataType.BOOLEAN, new Samples(List.of(false, true), List.of("true", "'false'"))),
            Map.entry(
                    DataType.TIMESTAMP,
                    new Samples(
                            List.of(
                                    Instant.EPOCH.minusNanos(1_000),
                                    Instant.EPOCH,
                                    Instant.parse("2001-01-01T00:00:00Z")),
                            List.of(
                                    "'1970-01-01'",
                                    "DATE '2001-01-01'",
                                    "'2001-01-01 01:00:00+01'",
                                    "now()",
                                    "'infinity'"))),
            Map.entry(
                    DataType.STRING,
                    new Samples(
                            List.of("it's", "\uFFFD", "\uD83D\uDE00", "x".repeat(100)),
                            List.of("'it''s'", "'\uFFFD'", "'\uD83D\uDE00'", "repeat('x', 100)"))),
            Map.entry(DataType.JSON, new Samples(List.of("[]", "{}"), List.of("'[]'"))),
            Map.entry(
                    DataType.BYTES,
                    new Samples(List.of(Bytes.fromHex("7f"), Bytes.fromHex("80")), List.of("unhex('80')", "'a'"))),
            Map.entry(
                    DataType.UUID,
                    new Samples(
                            List.of(new UUID(1, -1), new UUID(-1, 0)),
                            List.of("'" + new UUID(-1, 0) + "'", "'" + new UUID(1, 1) + "'"))));

    @TempDir
    private Path folder;

    private int files;

    /** Each segment holds two of the values or null, in row groups of their own. DuckDB judges the rows themselves. */
    @ParameterizedTest
    @EnumSource(DataType.class)
    void itKeepsEverySegmentWithAMatchingRowAndIsExactOnOneValue(DataType type) throws IOException {
        List<Column> columns = List.of(new Column(1, "c", type, false, type == DataType.BIG_DECIMAL ? 2 : 0, null));
        List<Object> values = new ArrayList<>(SAMPLES.get(type).values());
        values.add(null);
        List<List<Object>> pairs = IntStream.range(0, values.size())
                .boxed()
                .flatMap(one ->
                        values.subList(one, values.size()).stream().map(other -> Arrays.asList(values.get(one), other)))
                .toList();
        List<SegmentView.Part> parts = new ArrayList<>();
        for (List<Object> pair : pairs) {
            parts.add(write(columns, List.of(pair.subList(0, 1), pair.subList(1, 2))));
        }
        try (Engine engine = Engine.open(new Budget(64L << 20, folder), Engine.Watch.NEVER_STOPS)) {
            new SegmentView(columns, parts).define(engine);
            for (String condition : conditions(SAMPLES.get(type).constants())) {
                StatisticsFilter filter = new FilterCompiler(columns, engine)
                        .compile(Conditions.parse(engine, "SELECT 1 WHERE " + condition));
                String matching = Conditions.first(
                        engine, "SELECT list(%s >> 32) FROM input WHERE %s".formatted(Sql.SOURCE, condition));
                for (int index = 0; index < pairs.size(); index++) {
                    ColumnStatistics statistics = ColumnStatistics.read(
                                    parts.get(index).file(), columns)
                            .get(0);
                    boolean matches = List.of(matching.split("\\D+")).contains(Integer.toString(index));
                    if (matches || isOneBoundedValue(pairs.get(index))) {
                        assertThat(filter.mayMatch(column -> statistics))
                                .as("%s on %s", condition, pairs.get(index))
                                .isEqualTo(matches);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n = 15                                            | true
            n > 20 OR 10 > N                                  | false
            n > 10 AND "Or'igin" = 'ATL'                      | false
            NOT (n < 30 AND at >= '2001-01-01')               | false
            NOT (n < 20 AND at >= '2001-01-01')               | true
            at > current_date - INTERVAL 7 DAY                | false
            at = today() - 8 AND at = current_date - 8        | true
            at = now() - INTERVAL 204 HOUR                    | true
            at >= current_timestamp - INTERVAL 9 DAY          | true
            at < '2001-01-01T00:00:01Z' -- a comment          | true
            late                                              | false
            NOT late AND "Or'igin" IS NULL                    | true
            n IS NULL OR 1 = 2                                | false
            true                                              | true
            """)
    void conditionsOnSeveralColumns(String condition, boolean mayMatch) throws IOException {
        Instant day = Instant.parse("2001-01-01T00:00:00Z");
        Path file = write(
                        FLIGHT,
                        List.of(
                                Arrays.asList(10, day, "ORD", false, null),
                                Arrays.asList(20, day.plusSeconds(60), null, null, List.of("a"))))
                .file();

        assertThat(mayMatch(condition.replaceAll("\\bat\\b", "\"at\""), FLIGHT, file))
                .isEqualTo(mayMatch);
    }

    @Test
    void aFileIsJudgedAsItReadsAfterItsColumnsWereWidenedOrAdded() throws IOException {
        Path file = write(
                        List.of(Column.of(1, "n", DataType.INT), Column.of(2, "x", DataType.FLOAT)),
                        List.of(List.of(-7, 0.1f)))
                .file();
        List<Column> now = List.of(
                Column.of(1, "n", DataType.LONG),
                Column.of(2, "x", DataType.DOUBLE),
                new Column(3, "added", DataType.STRING, false, 0, "none"),
                Column.of(4, "bare", DataType.INT));

        assertThat(mayMatch("n = -7 AND x > 0.1 AND added = 'none' AND bare IS NULL", now, file))
                .isTrue();
        assertThat(mayMatch("n <> -7 OR x <= 0.1 OR added <> 'none' OR bare = 0", now, file))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n > 1 AND abs(n) < 5                   | cannot decide (abs(n) < 5)
            n = n                                  | cannot decide (n = n)
            n IN (1, n)                            | cannot decide (n IN (1, n))
            "Or'igin" LIKE 'A%'                    | 'A%'
            "Or'igin" = 'a' COLLATE nocase         | COLLATE nocase
            "Or'igin" = 5                          | with a value of its type, STRING
            late = 1                               | with a value of its type, BOOLEAN
            tags IS NULL                           | single-valued
            n AND late                             | cannot decide n
            #1 > 5                                 | cannot decide
            missing = 1                            | missing
            n > (SELECT 1)                         | no subquery
            n > 1) OR (true                        | syntax error
            """)
    void whatStatisticsCannotDecideIsRefusedByName(String condition, String why) {
        assertThatThrownBy(() -> StatisticsFilter.compile(condition, FLIGHT, NOW))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(why);
    }

    @Test
    void manyValuesGoInOneIn() {
        List<String> values =
                IntStream.range(0, 2_000).mapToObj(Integer::toString).toList();

        assertThat(StatisticsFilter.compile("n IN (" + String.join(", ", values) + ")", FLIGHT, NOW)
                        .columns())
                .containsExactly(FLIGHT.get(0));
        assertThatThrownBy(() -> StatisticsFilter.compile("n IS NULL OR ".repeat(200) + "late", FLIGHT, NOW))
                .hasMessageContaining("more than 200 parts");
    }

    private static List<String> conditions(List<String> constants) {
        List<String> conditions = new ArrayList<>(List.of("c IS NULL", "NOT (c IS NULL)", "c IS NOT NULL", "c = NULL"));
        for (String constant : constants) {
            for (String operator : List.of("=", "<>", "<", "<=", ">", ">=")) {
                conditions.add("c " + operator + " " + constant);
                conditions.add("NOT (" + constant + " " + operator + " c AND true)");
            }
            for (String form : List.of(
                    "c IN (%s, %s)",
                    "c NOT IN (%s, %s)", "c NOT IN (%s, %s, NULL)", "c BETWEEN %s AND %s", "c NOT BETWEEN %s AND %s")) {
                conditions.add(form.formatted(constants.get(0), constant));
            }
        }
        return conditions;
    }

    /** A NaN has no bounds, and those of a long text are cut short. */
    private static boolean isOneBoundedValue(List<Object> pair) {
        String text = String.valueOf(pair.get(0));
        return Objects.equals(pair.get(0), pair.get(1)) && !text.equals("NaN") && text.length() < 64;
    }

    private static boolean mayMatch(String condition, List<Column> columns, Path file) throws IOException {
        StatisticsFilter filter = StatisticsFilter.compile(condition, columns, NOW);
        List<ColumnStatistics> statistics = ColumnStatistics.read(file, filter.columns());
        return filter.mayMatch(column -> statistics.get(filter.columns().indexOf(column)));
    }

    private SegmentView.Part write(List<Column> columns, List<List<Object>> rows) throws IOException {
        try (SegmentWriter writer = SegmentWriter.create(folder.resolve(files++ + ".parquet"), columns)) {
            for (List<Object> row : rows) {
                writer.write(row.toArray());
                writer.flushRowGroup();
            }
            return SegmentView.Part.whole(writer.finish().path(), rows.size());
        }
    }
}
