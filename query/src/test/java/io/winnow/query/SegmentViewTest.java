package io.winnow.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.segment.RollingWriter;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.Granularity;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.Sql;
import io.winnow.table.config.Field;
import io.winnow.table.value.DateTimeFormat;
import io.winnow.table.value.Values;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class SegmentViewTest {
    private static final Map<DataType, List<Object>> AWKWARD = Map.ofEntries(
            Map.entry(DataType.INT, List.of(Integer.MIN_VALUE, 0, Integer.MAX_VALUE)),
            Map.entry(DataType.LONG, List.of(Long.MIN_VALUE, 0L, Long.MAX_VALUE)),
            Map.entry(DataType.FLOAT, List.of(Float.NaN, -0.0f, 0.1f)),
            Map.entry(DataType.DOUBLE, List.of(Double.NaN, -0.0, Double.NEGATIVE_INFINITY)),
            Map.entry(
                    DataType.BIG_DECIMAL,
                    List.of(
                            new BigDecimal("-" + "9".repeat(36) + ".99"),
                            new BigDecimal("0.00"),
                            new BigDecimal("0.01"))),
            Map.entry(DataType.BOOLEAN, List.of(true, false, true)),
            Map.entry(
                    DataType.TIMESTAMP,
                    List.of(
                            Instant.parse("0001-01-01T00:00:00Z"),
                            Instant.parse("1969-12-31T23:59:59.999999Z"),
                            Instant.parse("9999-12-31T23:59:59.999999Z"))),
            Map.entry(DataType.STRING, List.of("", "it's \0 \\ NULL, \uD83D\uDE00", "x".repeat(10_000))),
            Map.entry(DataType.JSON, List.of("{ \"a\" : 1.50 }", "null", "[]")),
            Map.entry(DataType.BYTES, List.of(Bytes.fromHex(""), Bytes.fromHex("00ff5c27"), Bytes.fromHex("80"))),
            Map.entry(DataType.UUID, List.of(new UUID(0, 0), new UUID(-1, -1), new UUID(1L << 62, 5))));

    private Path folder;

    @BeforeEach
    void useAnAwkwardFolder(@TempDir Path parent) throws IOException {
        folder = Files.createDirectories(parent.resolve("it's [a] c1=2 *"));
    }

    @ParameterizedTest
    @EnumSource(DataType.class)
    void sortingByAColumnChangesNoValue(DataType type) throws IOException {
        List<Column> columns =
                List.of(column(1, "a \"b\"", type, false, null), column(2, "file_index", type, true, null));
        List<List<Object>> rows = new ArrayList<>();
        AWKWARD.get(type).forEach(value -> rows.add(Arrays.asList(value, Arrays.asList(value, null))));
        rows.add(Arrays.asList(null, List.of()));
        rows.add(Arrays.asList(null, null));
        SegmentView view = new SegmentView(columns, List.of(write(columns, rows)));

        for (Column column : columns) {
            assertThat(select(view, null, "SELECT #1, #2 FROM input ORDER BY " + Sql.quote(column.name())))
                    .containsExactlyInAnyOrderElementsOf(rows);
        }
    }

    @ParameterizedTest
    @EnumSource(DataType.class)
    void anAttachedColumnHasTheValuesOfASelectedOne(DataType type) throws IOException {
        List<Object> values = AWKWARD.get(type);
        List<Column> columns = List.of(column(1, "one", type, false, null), column(2, "many", type, true, values));
        List<List<Object>> rows = new ArrayList<>();
        values.forEach(value -> rows.add(Arrays.asList(value, Arrays.asList(value, null))));
        rows.add(Arrays.asList(null, List.of()));
        rows.add(Arrays.asList(null, null));
        SegmentView.Part whole = write(columns, rows);
        SegmentView view = new SegmentView(
                columns,
                List.of(
                        new SegmentView.Part(whole.file(), whole.rows(), RoaringBitmap.bitmapOf(1, 3)),
                        write(columns.subList(0, 1), List.of(values.subList(0, 1))),
                        write(columns, rows)));
        String select = "SELECT " + Sql.SOURCE + "%s FROM input ORDER BY 1 DESC";

        assertThat(rowsOf(new ViewQuery(view, null, select.formatted(""), columns)))
                .hasSize(8)
                .isEqualTo(select(view, null, select.formatted(", one, many")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 AS other", "NULL AS %s", "-1::BIGINT AS %s", "%1$s + 1 AS %1$s"})
    void columnsAreAttachedOnlyToAChosenRow(String selected) throws IOException {
        List<Column> columns = List.of(Column.of(1, "n", DataType.INT));
        Path file = write(columns, List.of(List.of(1), List.of(2))).file();
        SegmentView view = new SegmentView(columns, List.of(new SegmentView.Part(file, 2, RoaringBitmap.bitmapOf(0))));
        ViewQuery query =
                new ViewQuery(view, null, "SELECT " + selected.formatted(Sql.SOURCE) + " FROM input", columns);

        assertThatThrownBy(() -> rowsOf(query))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(Sql.SOURCE);
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).containsExactly(file);
        }
    }

    @Test
    void aColumnWithAnothersIdCannotBeAttached() throws IOException {
        List<Column> columns = List.of(Column.of(1, "a", DataType.INT), Column.of(2, "b", DataType.INT));
        SegmentView view = new SegmentView(columns, List.of(write(columns, List.of(List.of(1, 2)))));
        List<Column> mistaken = List.of(Column.of(1, "b", DataType.INT));

        assertThatThrownBy(() -> rowsOf(new ViewQuery(view, null, "SELECT " + Sql.SOURCE + " FROM input", mistaken)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("own columns");
    }

    @Test
    void theWideColumnsAreThoseThatWouldFillASort() throws IOException {
        List<Column> columns = List.of(
                column(1, "text", DataType.STRING, false, "x".repeat(1_000)),
                column(2, "floats", DataType.FLOAT, true, Collections.nCopies(64, 1f)),
                column(3, "blobs", DataType.BYTES, true, List.of(Bytes.fromHex("00".repeat(1_000)))),
                column(4, "words", DataType.STRING, true, List.of("a", "b")),
                Column.of(5, "empty", DataType.JSON),
                Column.of(6, "outlier", DataType.STRING),
                Column.of(7, "n", DataType.LONG));
        List<List<Object>> stored = IntStream.range(0, 20_000)
                .mapToObj(index -> List.<Object>of("y".repeat(index == 7 ? 1_000_000 : 20)))
                .toList();
        SegmentView view = new SegmentView(columns, List.of(write(columns.subList(5, 6), stored)));

        assertThat(WideColumns.among(columns, view, new Budget(64 << 20, folder), Engine.Watch.NEVER_STOPS))
                .isEqualTo(columns.subList(0, 3));
        assertThat(WideColumns.among(columns, view, new Budget(512 << 20, folder), Engine.Watch.NEVER_STOPS))
                .isEmpty();
    }

    @Test
    void aLocaleWithOtherDigitsChangesNoQuery() throws IOException {
        Field time = new Field(
                1, "at", DataType.TIMESTAMP, false, 0, Field.Role.DATE_TIME, "TIMESTAMP", null, null, null, false);
        List<Column> columns = List.of(time.column());
        SegmentView view = new SegmentView(columns, List.of(write(columns, List.of(List.of(Instant.ofEpochMilli(7))))));
        Locale before = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("ar-EG"));
        try {
            assertThat(select(view, time, "SELECT " + Sql.TIME + " FROM input")).containsExactly(List.of(7L));
        } finally {
            Locale.setDefault(Locale.Category.FORMAT, before);
        }
    }

    @ParameterizedTest
    @EnumSource(DataType.class)
    void aColumnThatAFileLacksHasItsInitialValue(DataType type) throws IOException {
        SegmentView.Part old = write(List.of(Column.of(1, "gone", DataType.INT)), List.of(List.of(7)));
        for (Object value : AWKWARD.get(type)) {
            List<Column> columns = List.of(
                    column(2, "gone", type, false, value),
                    column(3, "list", type, true, List.of(value)),
                    column(4, "bare", type, false, null));

            assertThat(select(new SegmentView(columns, List.of(old)), null, "SELECT #1, #2, #3 FROM input"))
                    .containsExactly(Arrays.asList(value, List.of(value), null));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd:9", "snappy", "gzip", "lz4", "uncompressed"})
    void filesFromBeforeAndAfterAWideningReadAlike(String codec) throws IOException {
        List<Column> before = List.of(
                Column.of(1, "n", DataType.INT),
                Column.of(2, "x", DataType.FLOAT),
                column(3, "ns", DataType.INT, true, null),
                column(4, "xs", DataType.FLOAT, true, null));
        List<Column> after = List.of(
                Column.of(1, "n", DataType.LONG),
                Column.of(2, "x", DataType.DOUBLE),
                column(3, "ns", DataType.LONG, true, null),
                column(4, "xs", DataType.DOUBLE, true, null));
        List<Object> widened =
                List.of(-1L, (double) 0.1f, Arrays.asList(-2L, null), List.of((double) 0.1f, -0.0, Double.NaN));
        List<Object> wide = List.of(1L << 40, 0.1, List.of(Long.MIN_VALUE), List.of(1e300));
        SegmentView.Part old = write(
                before,
                Codec.parse(codec),
                List.of(List.of(-1, 0.1f, Arrays.asList(-2, null), List.of(0.1f, -0.0f, Float.NaN))));
        SegmentView.Part fresh = write(after, List.of(wide));

        for (List<SegmentView.Part> files : List.of(List.of(old, fresh), List.of(fresh, old))) {
            SegmentView view = new SegmentView(after, files);
            String where = "SELECT n, x, ns, xs FROM input WHERE ";
            assertThat(select(view, null, where + "true ORDER BY n")).containsExactly(widened, wide);
            // A filter that reached the old file in its stored type would round the constant, or overflow.
            assertThat(select(view, null, where + "x = 0.1::DOUBLE")).containsExactly(wide);
            assertThat(select(view, null, where + "x > 0.1::DOUBLE")).containsExactly(widened);
            assertThat(select(view, null, where + "n < 4294967296")).containsExactly(widened);
        }
    }

    @Test
    void onlyChosenRowsShowWithTheirSources() throws IOException {
        List<Column> columns = List.of(Column.of(1, "n", DataType.INT));
        SegmentView.Part first =
                write(columns, IntStream.range(0, 11).mapToObj(List::<Object>of).toList());
        SegmentView.Part second = write(
                columns, IntStream.range(100, 5_100).mapToObj(List::<Object>of).toList());
        SegmentView view = new SegmentView(
                columns,
                List.of(
                        new SegmentView.Part(first.file(), 11, RoaringBitmap.bitmapOf(0, 10)),
                        new SegmentView.Part(second.file(), 5_000, RoaringBitmap.bitmapOf(1, 4_999))));

        assertThat(select(view, null, "SELECT n, " + Sql.SOURCE + " FROM input WHERE n > 0"))
                .containsExactly(List.of(10, 10L), List.of(101, (1L << 32) + 1), List.of(5_099, (1L << 32) + 4_999));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            TIMESTAMP ; TIMESTAMP                                          ; 1969-12-31T23:59:59.999500Z
            INT       ; 1:DAYS:EPOCH                                       ; 20000
            LONG      ; 5:MINUTES:EPOCH                                    ; -3
            LONG      ; 1:NANOSECONDS:EPOCH                                ; -1500000
            DOUBLE    ; 1:SECONDS:EPOCH                                    ; 1.5
            STRING    ; 1:SECONDS:EPOCH                                    ; 86400
            INT       ; 1:DAYS:SIMPLE_DATE_FORMAT:yyyyMMdd                 ; 20240229
            STRING    ; SIMPLE_DATE_FORMAT|dd/MM/yyyy|America/Los_Angeles  ; 10/03/2024
            STRING    ; SIMPLE_DATE_FORMAT                                 ; 2024-03-10T01:02:03+05:00
            """)
    void theTimeAgreesWithTheFormatAndRoundsWithinItsBucket(DataType type, String format, String text)
            throws IOException {
        Field time = new Field(1, "at", type, false, 0, Field.Role.DATE_TIME, format, null, null, null, false);
        Object value = Values.fromText(type, 0, text);
        Instant instant = DateTimeFormat.of(time).toInstant(value);
        List<Column> columns = List.of(time.column());
        SegmentView view = new SegmentView(
                columns, List.of(write(columns, List.of(List.of(value), Arrays.asList((Object) null)))));

        assertThat(select(view, time, "SELECT " + Sql.TIME + " FROM input ORDER BY " + Sql.SOURCE))
                .containsExactly(List.of(instant.toEpochMilli()), Arrays.asList((Object) null));
        Instant bucket = Granularity.parse("36h").start(instant);
        assertThat(DateTimeFormat.of(time).toInstant(DateTimeFormat.of(time).atOrAfter(bucket, time)))
                .isBetween(bucket, instant);
    }

    @Test
    void aConditionPicksRowsAndNullIsNoMatch() throws IOException {
        List<Column> columns = List.of(Column.of(1, "n", DataType.INT), Column.of(2, "at", DataType.TIMESTAMP));
        SegmentView view = new SegmentView(
                columns,
                List.of(write(
                        columns,
                        List.of(
                                List.of(1, Instant.EPOCH),
                                Arrays.asList(null, Instant.EPOCH),
                                List.of(3, Instant.EPOCH)))));

        try (Engine engine = open()) {
            assertThat(Conditions.matches(
                            "n <> 1 AND \"at\" = '1970-01-01' AND \"at\" < now() - INTERVAL 30 DAY -- why",
                            view,
                            engine))
                    .containsExactly(RoaringBitmap.bitmapOf(2));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "n",
                "m = 1",
                "n = 1) OR (true",
                "n = 1; SELECT 2",
                "n = 1 UNION SELECT 1",
                "n = 1 ORDER BY 1",
                "sum(n) > 1",
                "row_number() OVER () = 1",
                "n IN (SELECT 1)"
            })
    void anythingButOneConditionOnARowIsRefused(String condition) {
        assertThatThrownBy(() -> Conditions.check(condition, List.of(Column.of(1, "n", DataType.INT))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("expected one condition")
                .hasMessageNotContaining("typeof");
    }

    @Test
    void aFileOutsideTheFolderIsOutOfReach() throws IOException {
        Path outside = Files.writeString(folder.resolveSibling("outside.csv"), "a\n1\n");
        try (Engine engine = open()) {
            assertThatThrownBy(() -> engine.select("FROM read_csv(" + SqlText.string(outside.toString()) + ")"))
                    .hasMessageContaining("disabled by configuration");
        }
    }

    @Test
    void aSortFarBeyondTheMemoryLimitSpills() throws IOException {
        try (Engine engine = Engine.open(new Budget(48 << 20, folder), Engine.Watch.NEVER_STOPS);
                ResultRows rows =
                        engine.select("SELECT i, repeat('x', 100) || i FROM range(1500000) t(i) ORDER BY i DESC")) {
            assertThat(rows.next()[0]).isEqualTo(1_499_999L);
        }
    }

    @Test
    @Timeout(60)
    void theWatchStopsARunningQuery() throws IOException {
        try (Engine engine = Engine.open(new Budget(64 << 20, folder), () -> {
            throw new InterruptedIOException("cancelled");
        })) {
            assertThatThrownBy(() -> engine.select("SELECT sum(hash(i)) FROM range(10000000000000) t(i)"))
                    .hasMessage("cancelled");
        }
    }

    private static Column column(int id, String name, DataType type, boolean multiValue, Object initial) {
        return new Column(id, name, type, multiValue, type == DataType.BIG_DECIMAL ? 2 : 0, initial);
    }

    private Engine open() throws IOException {
        return Engine.open(new Budget(256 << 20, folder), Engine.Watch.NEVER_STOPS);
    }

    private SegmentView.Part write(List<Column> columns, List<List<Object>> rows) throws IOException {
        return write(columns, Codec.DEFAULT, rows);
    }

    private SegmentView.Part write(List<Column> columns, Codec codec, List<List<Object>> rows) throws IOException {
        try (RollingWriter writer = new RollingWriter(folder, columns, codec, OutputLimits.NONE)) {
            for (List<Object> row : rows) {
                writer.write(row.toArray());
            }
            return SegmentView.Part.whole(writer.finish().get(0).path(), rows.size());
        }
    }

    private List<List<Object>> rowsOf(ViewQuery query) throws IOException {
        List<List<Object>> found = new ArrayList<>();
        try (ViewQuery.Rows rows = query.open(new Budget(256 << 20, folder), Engine.Watch.NEVER_STOPS)) {
            for (Object[] row = rows.next(); row != null; row = rows.next()) {
                found.add(Arrays.asList(row));
            }
        }
        return found;
    }

    private List<List<Object>> select(SegmentView view, Field time, String sql) throws IOException {
        return rowsOf(new ViewQuery(view, time, sql, List.of()));
    }
}
