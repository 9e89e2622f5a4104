package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.JSON;
import static io.winnow.ingest.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RoundTripTest {
    record Sample(TestTable table, List<List<Object>> rows) {}

    @Property(tries = 250, seed = "20010101")
    void anExportPostedBackGivesTheSameRows(@ForAll("samples") Sample sample) throws IOException {
        for (RowFormat format : EnumSet.complementOf(EnumSet.of(RowFormat.AVRO))) {
            byte[] export = sample.table().export(format, sample.rows());
            assertThat(sample.table().post(format.contentType(), export).rows())
                    .as("%s", format)
                    .isEqualTo(sample.rows());
        }
    }

    @Provide
    Arbitrary<Sample> samples() {
        Arbitrary<String> types = Arbitraries.oneOf(Arbitraries.of(DataType.class), Arbitraries.just(DataType.STRING))
                .flatMap(type -> Arbitraries.of(type.name(), type + "[]"));
        return types.list().ofMinSize(1).ofMaxSize(5).flatMap(chosen -> {
            TestTable table = TestTable.of(IntStream.range(0, chosen.size())
                    .mapToObj(index -> "c" + index + " " + chosen.get(index))
                    .toArray(String[]::new));
            return Combinators.combine(
                            table.fields().stream().map(RoundTripTest::cells).toList())
                    .as(row -> row)
                    .list()
                    .ofMaxSize(25)
                    .map(rows -> new Sample(table, rows));
        });
    }

    private static Arbitrary<Object> cells(Field field) {
        Arbitrary<Object> values = values(field.type()).asGeneric().injectNull(0.2);
        return field.multiValue() ? values.list().ofMaxSize(3).asGeneric().injectNull(0.2) : values;
    }

    private static Arbitrary<?> values(DataType type) {
        BigInteger widest = BigInteger.TEN.pow(Column.DECIMAL_PRECISION).subtract(BigInteger.ONE);
        return switch (type) {
            case INT -> Arbitraries.integers();
            case LONG -> Arbitraries.longs();
            case FLOAT ->
                Arbitraries.oneOf(
                        Arbitraries.randomValue(random -> Float.intBitsToFloat(random.nextInt())),
                        Arbitraries.of(Float.NaN, Float.NEGATIVE_INFINITY, -0f, Float.MIN_VALUE, Float.MAX_VALUE));
            case DOUBLE ->
                Arbitraries.oneOf(
                        Arbitraries.randomValue(random -> Double.longBitsToDouble(random.nextLong())),
                        Arbitraries.of(Double.NaN, Double.POSITIVE_INFINITY, -0d, Double.MIN_VALUE, Double.MAX_VALUE));
            case BIG_DECIMAL ->
                Arbitraries.bigIntegers().between(widest.negate(), widest).map(digits -> new BigDecimal(digits, 2));
            case BOOLEAN -> Arbitraries.of(true, false);
            case TIMESTAMP -> Arbitraries.longs().map(micros -> Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
            case STRING ->
                Arbitraries.of(
                                "a", ",", ";", "\"", "\n", "\r", " ", "\t", "\\", "[", "]", "null", "😀", "\uFEFF",
                                "\0", "\u2028", "=1", "#")
                        .list()
                        .ofMaxSize(4)
                        .map(pieces -> String.join("", pieces));
            case JSON ->
                Arbitraries.of("null", "\"\"", "\"a;b\"", "1.10", "[]", "[1]", " {\"a\":\n[true, \"\\u00e9\"]} ");
            case BYTES -> Arbitraries.bytes().array(byte[].class).ofMaxSize(3).map(Bytes::copyOf);
            case UUID -> Arbitraries.randomValue(random -> new UUID(random.nextLong(), random.nextLong()));
        };
    }
}
