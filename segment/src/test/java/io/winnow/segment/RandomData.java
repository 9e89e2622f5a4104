package io.winnow.segment;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Seeded columns, rows and bitmaps that reach the corners of every type. */
final class RandomData {
    private static final String[] CHARACTERS = {
        "a", "b", "z", "\0", "\u007f", "é", "\ud7ff", "\uffff", "😀", "\udbff\udfff"
    };
    private static final double[] ODD_DOUBLES = {
        0.0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, -Double.MAX_VALUE
    };

    private final Random random;

    RandomData(long seed) {
        random = new Random(seed);
    }

    /** Every type, single-valued and as a list. */
    static List<Column> everyColumn() {
        List<Column> columns = new ArrayList<>();
        for (DataType type : DataType.values()) {
            int scale = type == DataType.BIG_DECIMAL ? 4 : 0;
            String name = type.name().toLowerCase(Locale.ROOT);
            columns.add(new Column(columns.size() + 1, "one_" + name, type, false, scale, null));
            columns.add(new Column(columns.size() + 1, "many_" + name, type, true, scale, null));
        }
        return columns;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    int oneOf(int... choices) {
        return choices[below(choices.length)];
    }

    /** The default half of the time, so that row groups are still copied. */
    Codec codec() {
        List<String> others = List.of("zstd:7", "snappy", "gzip", "lz4", "uncompressed");
        return below(2) == 0 ? Codec.DEFAULT : Codec.parse(others.get(below(others.size())));
    }

    /** A type that the column may have had in an older file. */
    DataType typeBefore(Column column) {
        DataType narrow = switch (column.type()) {
            case LONG -> DataType.INT;
            case DOUBLE -> DataType.FLOAT;
            default -> column.type();
        };
        return below(2) == 0 ? narrow : column.type();
    }

    /** Some columns in a random order, most with an initial value. */
    List<Column> columns(int count) {
        List<Column> columns = everyColumn();
        Collections.shuffle(columns, random);
        return columns.stream()
                .limit(count)
                .map(c -> new Column(
                        c.id(),
                        c.name(),
                        c.type(),
                        c.multiValue(),
                        c.scale(),
                        cells(c, 30, false).get()))
                .toList();
    }

    List<List<Object>> rows(List<Column> columns, int count) {
        List<Supplier<Object>> cells = columns.stream()
                .map(column -> cells(column, oneOf(0, 0, 0, 5, 20, 50, 98, 100), below(4) == 0))
                .toList();
        return Stream.generate(() -> cells.stream().map(Supplier::get).toList())
                .limit(count)
                .toList();
    }

    /** Empty, full, sparse, dense or in runs. */
    RoaringBitmap bitmap(int rows) {
        RoaringBitmap bitmap = new RoaringBitmap();
        if (below(4) == 0) {
            for (int start = below(50); start < rows; start += below(rows) + 1) {
                int end = Math.min(rows, start + below(rows) + 1);
                bitmap.add((long) start, end);
                start = end;
            }
            bitmap.runOptimize();
            return bitmap;
        }
        int percent = oneOf(0, 1, 50, 95, 100, 100);
        IntStream.range(0, rows).filter(row -> below(100) < percent).forEach(bitmap::add);
        return bitmap;
    }

    private Supplier<Object> cells(Column column, int nullPercent, boolean withNaN) {
        Supplier<Object> values = values(column, withNaN);
        if (!column.multiValue()) {
            return () -> below(100) < nullPercent ? null : values.get();
        }
        return () -> below(100) < nullPercent
                ? null
                : Stream.generate(() -> below(100) < nullPercent ? null : values.get())
                        .limit(oneOf(0, 1, 1, 2, 3, 11))
                        .toList();
    }

    /** All distinct, or from a pool, or from a pool at first and distinct later, which overflows a dictionary. */
    private Supplier<Object> values(Column column, boolean withNaN) {
        List<Object> pool = Stream.generate(() -> value(column, withNaN))
                .limit(oneOf(1, 2, 9, 300))
                .toList();
        AtomicInteger pooled = new AtomicInteger(oneOf(0, 200, Integer.MAX_VALUE));
        return () -> pooled.getAndDecrement() > 0 ? pool.get(below(pool.size())) : value(column, withNaN);
    }

    private Object value(Column column, boolean withNaN) {
        return switch (column.type()) {
            case INT -> below(20) == 0 ? oneOf(Integer.MIN_VALUE, Integer.MAX_VALUE) : random.nextInt() >> below(32);
            case LONG -> below(20) == 0 ? Long.MAX_VALUE + below(2) : random.nextLong() >> below(64);
            case FLOAT -> (float) floatingPoint(withNaN);
            case DOUBLE -> floatingPoint(withNaN);
            case BOOLEAN -> random.nextBoolean();
            case TIMESTAMP -> Instant.EPOCH.plus(random.nextLong() >> (9 + below(50)), ChronoUnit.MICROS);
            case STRING -> text();
            case JSON -> "{\"n\":" + below(100_000) + "}";
            case BYTES -> bytes();
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case BIG_DECIMAL ->
                new BigDecimal(new BigInteger(below(127), random), column.scale())
                        .multiply(BigDecimal.valueOf(oneOf(-1, 1)));
        };
    }

    private double floatingPoint(boolean withNaN) {
        if (withNaN && below(40) == 0) {
            return Double.NaN;
        }
        return below(8) == 0 ? ODD_DOUBLES[below(ODD_DOUBLES.length)] : random.nextGaussian();
    }

    private String text() {
        String start = CHARACTERS[below(CHARACTERS.length)].repeat(oneOf(0, 0, 0, 1, 15, 70));
        return Stream.generate(() -> CHARACTERS[below(CHARACTERS.length)])
                .limit(below(8))
                .collect(Collectors.joining("", start, ""));
    }

    private Bytes bytes() {
        byte[] bytes = new byte[oneOf(0, 1, 5, 5, 12, 64, 80)];
        random.nextBytes(bytes);
        if (below(10) == 0) {
            Arrays.fill(bytes, below(2) * bytes.length / 2, bytes.length, (byte) 0xff);
        }
        return Bytes.copyOf(bytes);
    }
}
