package io.winnow.tasks.mergerollup;

import static io.winnow.tasks.mergerollup.Fixtures.AT;
import static io.winnow.tasks.mergerollup.Fixtures.KIND;
import static io.winnow.tasks.mergerollup.Fixtures.ROLLUP;
import static io.winnow.tasks.mergerollup.Fixtures.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableInfo;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.Sketch;
import org.apache.datasketches.theta.UpdateSketch;

/**
 * Each aggregate against plain arithmetic, after a rollup by hour and one by day. A try has one metric for each case,
 * and some hundred rows in groups of all sizes.
 */
@PropertyDefaults(tries = 5, shrinking = ShrinkingMode.OFF)
class AggregatePropertiesTest {
    private static final List<Double> SPECIAL = List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    /**
     * @param expected of a group's values that are not null, in the order of their times
     * @param meaning of a stored value, in the form of {@code expected}
     */
    private record Case(
            String aggregate,
            DataType type,
            Function<Random, Object> values,
            Function<List<Object>, Object> expected,
            Function<Object, Object> meaning) {}

    @Property
    void sumMinAndMax(@ForAll long seed) throws IOException {
        List<Case> cases = new ArrayList<>();
        cases.addAll(numeric(DataType.INT, random -> random.nextInt() / 200, Math::addExact, Math::min, Math::max));
        cases.addAll(numeric(DataType.LONG, random -> random.nextLong() / 200, Math::addExact, Math::min, Math::max));
        cases.addAll(numeric(DataType.FLOAT, random -> (float) quarters(random), Float::sum, Math::min, Math::max));
        cases.addAll(numeric(DataType.DOUBLE, AggregatePropertiesTest::quarters, Double::sum, Math::min, Math::max));
        cases.addAll(numeric(
                DataType.BIG_DECIMAL,
                random -> new BigDecimal(new BigInteger(118, random).subtract(BigInteger.TWO.pow(117)), 4),
                BigDecimal::add,
                BigDecimal::min,
                BigDecimal::max));
        check(cases, new Random(seed));
        check(cases, new Random(seed), LocalTable.Limit.TOO_MANY_GROUPS);
    }

    @Property
    void firstAndLastWithTime(@ForAll long seed) throws IOException {
        Map<DataType, Function<Random, Object>> types = Map.of(
                DataType.LONG,
                Random::nextLong,
                DataType.DOUBLE,
                random -> random.nextBoolean() ? -0.0 : quarters(random),
                DataType.BYTES,
                random -> Bytes.copyOf(new byte[random.nextInt(4)]));
        List<Case> cases = new ArrayList<>();
        new TreeMap<>(types).forEach((type, values) -> {
            cases.add(new Case("firstWithTime", type, values, all -> all.get(0), value -> value));
            cases.add(new Case("lastWithTime", type, values, all -> all.get(all.size() - 1), value -> value));
        });
        check(cases, new Random(seed));
    }

    /** Each state is of one number, and the sketches stay small enough to be exact. */
    @Property
    void averagesAndSketches(@ForAll long seed) throws IOException {
        Map<Object, Integer> numbers = new HashMap<>();
        Function<IntFunction<byte[]>, Function<Random, Object>> states = encode -> random -> {
            int number = random.nextInt(60);
            Bytes state = Bytes.copyOf(encode.apply(number));
            numbers.put(state, number);
            return state;
        };
        Case avg = new Case(
                "avg",
                DataType.BYTES,
                states.apply(number ->
                        ByteBuffer.allocate(16).putDouble(number).putLong(1).array()),
                all -> List.of(all.stream().mapToDouble(numbers::get).sum(), (long) all.size()),
                state -> List.of(buffer(state).getDouble(0), buffer(state).getLong(8)));
        Case theta = new Case(
                "distinctCountThetaSketch",
                DataType.BYTES,
                states.apply(AggregatePropertiesTest::theta),
                all -> (double) all.stream().map(numbers::get).distinct().count(),
                state -> Sketch.wrap(memory(state)).getEstimate());
        Case kll = new Case(
                "percentileKLL",
                DataType.BYTES,
                states.apply(AggregatePropertiesTest::kll),
                all -> {
                    double[] sorted =
                            all.stream().mapToDouble(numbers::get).sorted().toArray();
                    int count = sorted.length;
                    return List.of((long) count, sorted[0], sorted[(count - 1) / 2], sorted[count - 1]);
                },
                state -> {
                    KllDoublesSketch sketch = KllDoublesSketch.heapify(memory(state));
                    return List.of(sketch.getN(), sketch.getMinItem(), sketch.getQuantile(0.5), sketch.getMaxItem());
                });
        check(List.of(avg, theta, kll), new Random(seed));
    }

    private static void check(List<Case> cases, Random random, LocalTable.Limit... limits) throws IOException {
        List<Column> columns = new ArrayList<>(List.of(AT, KIND));
        List<String> settings = new ArrayList<>();
        for (Case each : cases) {
            int id = columns.size() + 1;
            columns.add(
                    new Column(id, "m" + id, each.type(), false, each.type() == DataType.BIG_DECIMAL ? 4 : 0, null));
            settings.add("m" + id + ".aggregationType=" + each.aggregate());
        }
        TableInfo info = Fixtures.table(columns.toArray(Column[]::new))
                .metrics(columns.stream().skip(2).map(Column::name).toList())
                .build();
        List<List<Object>> rows =
                Stream.generate(() -> randomRow(cases, random)).limit(180).toList();
        try (LocalTable table = new LocalTable(info)) {
            List.of(limits).forEach(table::meet);
            for (int from = 0; from < rows.size(); from += 60) {
                table.append(rows.subList(from, from + 60));
            }
            table.runUntilAtRest(ROLLUP, levels(settings, "hourly", "1h", "daily", "1d"));

            List<List<Object>> rolledUp = table.rows();
            assertThat(rolledUp.stream().map(row -> meaning(row, cases)))
                    .containsExactlyInAnyOrderElementsOf(byArithmetic(rows, cases));

            assertThat(table.run(ROLLUP, levels(settings, "again", "1d"))).isTrue();
            assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(rolledUp);
        }
    }

    private static String[] levels(List<String> settings, String... namesAndRoundings) {
        List<String> all = new ArrayList<>(settings);
        for (int index = 0; index < namesAndRoundings.length; index += 2) {
            String level = namesAndRoundings[index];
            all.addAll(List.of(
                    level + ".mergeType=rollup",
                    level + ".bucketTimePeriod=" + (index + 1) + "d",
                    level + ".roundBucketTimePeriod=" + namesAndRoundings[index + 1]));
        }
        return all.toArray(String[]::new);
    }

    /** Times lie on both sides of 1970, and many are equal or only microseconds apart. */
    private static List<Object> randomRow(List<Case> cases, Random random) {
        Instant time = Instant.EPOCH
                .plus(Duration.ofMinutes(30L * (random.nextInt(8) - 4)))
                .plusNanos(1_000L * random.nextInt(3));
        int kind = Integer.numberOfTrailingZeros(random.nextInt());
        List<Object> row = new ArrayList<>(row(time, kind == 0 ? null : "k" + kind));
        cases.forEach(
                each -> row.add(random.nextInt(4) == 0 ? null : each.values().apply(random)));
        return row;
    }

    private static List<List<Object>> byArithmetic(List<List<Object>> rows, List<Case> cases) {
        Map<List<Object>, List<List<Object>>> groups = rows.stream()
                .sorted(Comparator.comparing(row -> (Instant) row.get(0)))
                .collect(Collectors.groupingBy(
                        row -> row(((Instant) row.get(0)).truncatedTo(ChronoUnit.DAYS), row.get(1))));
        List<List<Object>> expected = new ArrayList<>();
        groups.forEach((key, members) -> {
            List<Object> row = new ArrayList<>(key);
            for (Case each : cases) {
                int position = row.size();
                List<Object> values = members.stream()
                        .map(member -> member.get(position))
                        .filter(Objects::nonNull)
                        .toList();
                row.add(values.isEmpty() ? null : each.expected().apply(values));
            }
            expected.add(row);
        });
        return expected;
    }

    private static List<Object> meaning(List<Object> stored, List<Case> cases) {
        List<Object> row = new ArrayList<>(stored.subList(0, 2));
        for (Case each : cases) {
            Object value = stored.get(row.size());
            row.add(value == null ? null : each.meaning().apply(value));
        }
        return row;
    }

    private static <T> List<Case> numeric(
            DataType type,
            Function<Random, T> values,
            BinaryOperator<T> sum,
            BinaryOperator<T> min,
            BinaryOperator<T> max) {
        return List.of(
                reducing("sum", type, values, sum),
                reducing("min", type, values, min),
                reducing("max", type, values, max));
    }

    @SuppressWarnings("unchecked") // The values are those of this case.
    private static <T> Case reducing(String name, DataType type, Function<Random, T> values, BinaryOperator<T> step) {
        return new Case(
                name,
                type,
                values::apply,
                all -> all.stream().map(value -> (T) value).reduce(step).orElseThrow(),
                value -> value);
    }

    /** These add up exactly in any order, also as floats. */
    private static double quarters(Random random) {
        return random.nextInt(40) == 0 ? SPECIAL.get(random.nextInt(3)) : (random.nextInt(4_000) - 2_000) / 4.0;
    }

    private static byte[] theta(int number) {
        UpdateSketch sketch = UpdateSketch.builder().build();
        sketch.update(number);
        return sketch.compact().toByteArray();
    }

    private static byte[] kll(int number) {
        KllDoublesSketch sketch = KllDoublesSketch.newHeapInstance();
        sketch.update(number);
        return sketch.toByteArray();
    }

    private static ByteBuffer buffer(Object state) {
        return ByteBuffer.wrap(((Bytes) state).toByteArray());
    }

    private static Memory memory(Object state) {
        return Memory.wrap(((Bytes) state).toByteArray());
    }
}
