package io.winnow.tasks.mergerollup;

import static io.winnow.tasks.mergerollup.Fixtures.AMOUNT;
import static io.winnow.tasks.mergerollup.Fixtures.AT;
import static io.winnow.tasks.mergerollup.Fixtures.KIND;
import static io.winnow.tasks.mergerollup.Fixtures.ROLLUP;
import static io.winnow.tasks.mergerollup.Fixtures.day;
import static io.winnow.tasks.mergerollup.Fixtures.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableInfo;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.Sketch;
import org.apache.datasketches.theta.UpdateSketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RollupExecutorTest {
    private static final String DAILY = "d.bucketTimePeriod=1d";
    private static final Bytes EMPTY = Bytes.fromHex("");

    static Stream<Arguments> overflows() {
        return Stream.of(
                Arguments.of(DataType.INT, Integer.MIN_VALUE, -1),
                Arguments.of(DataType.LONG, Long.MAX_VALUE, 1L),
                Arguments.of(DataType.FLOAT, Float.MAX_VALUE, Float.MAX_VALUE),
                Arguments.of(DataType.DOUBLE, -Double.MAX_VALUE, -Double.MAX_VALUE));
    }

    @ParameterizedTest
    @MethodSource("overflows")
    void aSumThatDoesNotFitIsAnError(DataType type, Object large, Object more) {
        assertThatThrownBy(() -> aggregated(type, "sum", List.of(large, more)))
                .hasMessageContaining("The sum of it's \"m\" overflows " + type);
    }

    @Test
    void onlyTheTotalHasToFit() throws IOException {
        assertThat(aggregated(DataType.LONG, "sum", List.of(Long.MAX_VALUE, 5L, -5L)))
                .isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aDecimalSumOfMoreThan38DigitsIsAnError() {
        BigDecimal nines = new BigDecimal("9".repeat(36) + ".99");
        for (List<Object> values : List.of(row(nines, new BigDecimal("0.01")), row(nines, nines, nines, nines))) {
            assertThatThrownBy(() -> aggregated(DataType.BIG_DECIMAL, "sum", values))
                    .hasMessageContaining("The sum of it's \"m\" overflows BIG_DECIMAL");
        }
    }

    @Test
    void anAverageThatOverflowsIsAnError() {
        for (Bytes pair : List.of(pair(1, Long.MAX_VALUE), pair(Double.MAX_VALUE, 1))) {
            assertThatThrownBy(() -> aggregated(DataType.BYTES, "avg", List.of(pair, pair)))
                    .hasMessageContaining("overflow");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"avg", "distinctCountRawThetaSketch", "percentileRawKLL"})
    void foreignBytesAreAnErrorThatNamesTheColumn(String aggregate) {
        Bytes foreign = Bytes.fromHex("0102030405060708090a");
        assertThatThrownBy(() -> aggregated(DataType.BYTES, aggregate, List.of(foreign, foreign)))
                .hasMessageContainingAll(
                        "In it's \"m\", a value of 10 bytes cannot be merged", "Nothing was committed");
    }

    @Test
    void emptyBytesAreNoState() throws IOException {
        assertThat(aggregated(DataType.BYTES, "avg", List.of(EMPTY, pair(3, 1), EMPTY, pair(4, 2))))
                .isEqualTo(Bytes.fromHex("401c000000000000" + "0000000000000003"));
        assertThat(aggregated(DataType.BYTES, "percentileKLL", List.of(EMPTY, EMPTY)))
                .isEqualTo(EMPTY);
    }

    @Test
    void sketchesTakeTheSizesThatAreSet() throws IOException {
        UpdateSketch theta = UpdateSketch.builder().build();
        KllDoublesSketch kll = KllDoublesSketch.newHeapInstance();
        for (int number = 0; number < 4_000; number++) {
            theta.update(number);
            kll.update(number);
        }
        List<Object> thetas = Collections.nCopies(2, Bytes.copyOf(theta.toByteArray()));
        List<Object> klls = Collections.nCopies(2, Bytes.copyOf(kll.toByteArray()));
        String prefix = "d.aggregationFunctionParameters.it's \"m\".";

        Sketch small = Sketch.wrap(
                memory(aggregated(DataType.BYTES, "distinctCountThetaSketch", thetas, prefix + "nominalEntries=256")));
        Sketch sampled = Sketch.wrap(memory(
                aggregated(DataType.BYTES, "distinctCountThetaSketch", thetas, prefix + "samplingProbability=0.25")));
        KllDoublesSketch coarse =
                KllDoublesSketch.heapify(memory(aggregated(DataType.BYTES, "percentileKLL", klls, prefix + "K=50")));

        assertThat(small.getRetainedEntries()).isEqualTo(256);
        assertThat(small.getEstimate()).isBetween(3_500.0, 4_500.0);
        assertThat(sampled.getTheta()).isEqualTo(0.25);
        assertThat(coarse.getK()).isEqualTo(50);
        assertThat(coarse.getN()).isEqualTo(8_000);
    }

    /** Either query's rows outweigh the fixture's 64 MB, and are too few for DuckDB's sort to spill. */
    @Test
    void largeValuesNeedNotFitInMemory() throws IOException {
        List<List<Object>> rows = IntStream.range(0, 2_400)
                .mapToObj(index -> row(
                        day(index % 2 == 0 ? 1 : 200),
                        "k" + index % 3,
                        Bytes.copyOf(ByteBuffer.allocate(60_000).putInt(index).array())))
                .toList();
        try (LocalTable table = new LocalTable(
                Fixtures.table(AT, KIND, Column.of(3, "m", DataType.BYTES)).build())) {
            for (int from = 0; from < rows.size(); from += 100) {
                table.append(rows.subList(from, from + 100));
            }

            table.runUntilAtRest(ROLLUP, DAILY, "d.mergeType=rollup", "m.aggregationType=lastWithTime");

            List<List<Object>> expected = new ArrayList<>(List.of(rows.get(2_394), rows.get(2_398), rows.get(2_396)));
            rows.stream().filter(row -> row.get(0).equals(day(200))).forEach(expected::add);
            assertThat(table.rows().equals(expected)).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"concat", "dedup", "rollup"})
    void valuesOfEverySizeStayWithTheirRowsAndColumns(String mergeType) throws IOException {
        TableInfo info = Fixtures.table(AT, KIND, Column.of(3, "m", DataType.BYTES), Column.of(4, "n", DataType.BYTES))
                .metrics(List.of("m", "n"))
                .build();
        List<Object> values = row(
                null,
                EMPTY,
                Bytes.fromHex("01".repeat(256)),
                Bytes.fromHex("02".repeat(257)),
                Bytes.fromHex("03".repeat(999)));
        List<List<Object>> rows = IntStream.range(0, 50)
                .mapToObj(index ->
                        row(day(index % 2 == 0 ? 1 : 200), "k" + index, values.get(index % 5), values.get(index / 10)))
                .toList();
        try (LocalTable table = new LocalTable(info)) {
            table.meet(LocalTable.Limit.ALL_WIDE);
            table.append(rows.subList(0, 17));
            table.append(rows.subList(17, 50));

            table.runUntilAtRest(
                    ROLLUP,
                    DAILY,
                    "d.mergeType=" + mergeType,
                    "m.aggregationType=firstWithTime",
                    "n.aggregationType=percentileKLL");

            assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(rows);
        }
    }

    static Stream<Arguments> distinctDimensions() {
        return Stream.of(
                Arguments.of(DataType.DOUBLE, false, row(0.0, -0.0, Double.NaN, 0.1 + 0.2, Double.MIN_VALUE, null)),
                Arguments.of(
                        DataType.FLOAT,
                        true,
                        row(List.of(0f), List.of(-0f), List.of(Float.NaN, Float.MAX_VALUE), List.of(), null)),
                Arguments.of(
                        DataType.STRING,
                        true,
                        row(List.of("a", "b"), List.of("b", "a"), List.of("a, b"), List.of(""), List.of(), null)),
                Arguments.of(DataType.STRING, false, row("", "a", "A", "a\0", "x".repeat(10_000), null)),
                Arguments.of(DataType.JSON, false, row("{\"a\":1}", "{\"a\": 1}", "null", null)),
                Arguments.of(DataType.BYTES, true, row(List.of(EMPTY), List.of(Bytes.fromHex("00ff")), null)),
                Arguments.of(DataType.UUID, false, row(new UUID(-1, 1), new UUID(1, -1), null)),
                Arguments.of(DataType.TIMESTAMP, true, row(List.of(day(1)), List.of(day(1).plusNanos(1_000)), null)));
    }

    @ParameterizedTest
    @MethodSource("distinctDimensions")
    void dimensionsStayApartAndUnchanged(DataType type, boolean multiValue, List<Object> values) throws IOException {
        TableInfo info = Fixtures.table(AT, new Column(2, "bucket", type, multiValue, 0, null), AMOUNT)
                .build();
        List<List<Object>> once =
                values.stream().map(value -> row(day(1), value, 1L)).toList();
        List<List<Object>> twice = Stream.concat(once.stream(), once.stream()).toList();

        assertThat(merged(info, twice, "d.mergeType=rollup"))
                .containsExactlyInAnyOrderElementsOf(
                        values.stream().map(value -> row(day(1), value, 2L)).toList());
        List<List<Object>> numbered = IntStream.range(0, twice.size())
                .mapToObj(index -> row(day(1), twice.get(index).get(1), (long) index))
                .toList();
        assertThat(merged(info, numbered, "d.mergeType=rollup", "amount.aggregationType=lastWithTime"))
                .containsExactlyInAnyOrderElementsOf(numbered.subList(once.size(), twice.size()));
        assertThat(merged(info, twice, "d.mergeType=dedup")).containsExactlyInAnyOrderElementsOf(once);
        assertThat(merged(info, twice, "d.roundBucketTimePeriod=1d")).isEqualTo(twice);
    }

    static Stream<Arguments> distinctWideDimensions() {
        return Stream.concat(
                distinctDimensions().filter(each -> each.get()[1].equals(true) || each.get()[0] == DataType.STRING),
                Stream.of(Arguments.of(
                        DataType.STRING,
                        true,
                        row(
                                row((Object) null),
                                List.of("NULL"),
                                List.of("'NULL'"),
                                List.of("a", "b"),
                                List.of("a', 'b"),
                                List.of("a,", "b"),
                                List.of("'a,', b"),
                                List.of("a\\", "b"),
                                List.of(" a", "b"),
                                List.of("''"),
                                List.of("")))));
    }

    @ParameterizedTest
    @MethodSource("distinctWideDimensions")
    void dimensionsThatAreTooWideToSortGroupAsOthersDo(DataType type, boolean multiValue, List<Object> values)
            throws IOException {
        List<List<Object>> numbered = IntStream.range(0, 2 * values.size())
                .mapToObj(index -> row(day(1), values.get(index % values.size()), (long) index))
                .toList();
        try (LocalTable table =
                new LocalTable(Fixtures.table(AT, new Column(2, "source", type, multiValue, 0, null), AMOUNT)
                        .build())) {
            table.meet(LocalTable.Limit.ALL_WIDE);
            table.append(numbered.subList(0, 1));
            table.append(numbered.subList(1, numbered.size()));

            table.runUntilAtRest(ROLLUP, DAILY, "d.mergeType=rollup", "amount.aggregationType=lastWithTime");

            assertThat(table.rows())
                    .containsExactlyInAnyOrderElementsOf(numbered.subList(values.size(), numbered.size()));
        }
    }

    @Test
    void withoutRoundingTimesStayApartToTheMicrosecond() throws IOException {
        Instant later = day(1).plusNanos(1_000);
        List<List<Object>> rows = List.of(row(later, "a", 1L), row(day(1), "a", 2L), row(later, "a", 4L));

        assertThat(merged(Fixtures.events().build(), rows, "d.mergeType=rollup"))
                .containsExactly(row(day(1), "a", 2L), row(later, "a", 5L));
    }

    @Test
    void roundingAndErasingComeBeforeEveryMergeType() throws IOException {
        List<List<Object>> rows = List.of(row(day(1.2), "a", 1L), row(day(1.4), "b", 1L), row(day(1.6), "c", 2L));
        Map<String, List<Long>> amounts =
                Map.of("concat", List.of(1L, 1L, 2L), "dedup", List.of(1L, 2L), "rollup", List.of(4L));
        for (Map.Entry<String, List<Long>> expected : amounts.entrySet()) {
            assertThat(merged(
                            Fixtures.events().build(),
                            rows,
                            "d.mergeType=" + expected.getKey(),
                            "d.roundBucketTimePeriod=1d",
                            "d.eraseDimensionValues=kind"))
                    .isEqualTo(expected.getValue().stream()
                            .map(amount -> row(day(1), null, amount))
                            .toList());
        }
    }

    @Test
    void aRowIsNotRoundedApartFromTheRestOfItsBucket() throws IOException {
        try (LocalTable table = new LocalTable(Fixtures.events().build())) {
            table.append(List.of(row(day(1.5), "a", 1L), row(day(2.9), "a", 29L)));
            table.append(List.of(row(day(2.1), "a", 21L)));

            table.runUntilAtRest(
                    ROLLUP,
                    DAILY,
                    "d.mergeType=rollup",
                    "d.roundBucketTimePeriod=1d",
                    "amount.aggregationType=lastWithTime");

            assertThat(table.rows()).containsExactly(row(day(1), "a", 1L), row(day(2), "a", 29L));
        }
    }

    @Test
    void aLevelThatOnlyRoundsLeavesTheNextOneItsRowsInTheOrderOfTheirTimes() throws IOException {
        assertThat(merged(
                        Fixtures.events().build(),
                        List.of(row(day(1.9), "a", 19L), row(day(1.6), "a", 16L), row(day(1.1), "a", 11L)),
                        "d.roundBucketTimePeriod=12h",
                        "w.bucketTimePeriod=7d",
                        "w.mergeType=rollup",
                        "w.roundBucketTimePeriod=1d",
                        "amount.aggregationType=lastWithTime"))
                .containsExactly(row(day(1), "a", 19L));
    }

    @Test
    void concatenationLeavesOneSegmentForEachBucketAndDoesNotRewriteALoneOne() throws IOException {
        try (LocalTable table = new LocalTable(Fixtures.events().build())) {
            table.append(List.of(row(day(5.5), "a", 5L)));
            Path lone = table.segments().get(0).file();
            table.append(List.of(row(day(2.5), "a", 1L), row(day(1.5), "a", 2L)));
            table.append(List.of(row(day(2.1), "a", 3L)));

            table.runUntilAtRest(ROLLUP, DAILY);

            assertThat(table.segments())
                    .extracting(segment ->
                            segment.rows().stream().map(row -> row.get(2)).toList())
                    .containsExactly(List.of(2L), List.of(3L, 1L), List.of(5L));
            assertThat(table.segments().get(2).file()).isEqualTo(lone);
        }
    }

    /** The one value that is left of a group's. */
    private static Object aggregated(DataType type, String aggregate, List<Object> values, String... settings)
            throws IOException {
        Column metric = new Column(3, "it's \"m\"", type, false, type == DataType.BIG_DECIMAL ? 2 : 0, null);
        List<List<Object>> rows = merged(
                Fixtures.table(AT, KIND, metric).build(),
                values.stream().map(value -> row(day(1), "a", value)).toList(),
                Stream.concat(
                                Stream.of("d.mergeType=rollup", metric.name() + ".aggregationType=" + aggregate),
                                Stream.of(settings))
                        .toArray(String[]::new));
        assertThat(rows).hasSize(1);
        return rows.get(0).get(2);
    }

    /** Whether DuckDB or the executor groups the rows, the result or the error is the same. Sketches are random. */
    private static List<List<Object>> merged(TableInfo info, List<List<Object>> rows, String... settings)
            throws IOException {
        List<List<Object>> grouped;
        try {
            grouped = merged(info, rows, List.of(), settings);
        } catch (IOException e) {
            assertThatThrownBy(() -> merged(info, rows, List.of(LocalTable.Limit.TOO_MANY_GROUPS), settings))
                    .satisfies(same -> assertThat(e).hasMessageEndingWith(same.getMessage()));
            throw e;
        }
        if (Stream.of(settings).noneMatch(setting -> setting.contains("KLL"))) {
            assertThat(merged(info, rows, List.of(LocalTable.Limit.values()), settings))
                    .containsExactlyInAnyOrderElementsOf(grouped);
        }
        return grouped;
    }

    private static List<List<Object>> merged(
            TableInfo info, List<List<Object>> rows, List<LocalTable.Limit> limits, String... settings)
            throws IOException {
        try (LocalTable table = new LocalTable(info)) {
            limits.forEach(table::meet);
            table.append(rows);
            table.runUntilAtRest(
                    ROLLUP, Stream.concat(Stream.of(DAILY), Stream.of(settings)).toArray(String[]::new));
            return table.rows();
        }
    }

    private static Bytes pair(double sum, long count) {
        return Bytes.copyOf(
                ByteBuffer.allocate(16).putDouble(sum).putLong(count).array());
    }

    private static Memory memory(Object state) {
        return Memory.wrap(((Bytes) state).toByteArray());
    }
}
