package io.winnow.benchmarks.workload;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * Workload W: ten files of 500,000 seeded rows in 12 columns. parquet-java writes them with its defaults, which are one
 * row group a file, pages of 20,000 rows with CRCs, and ZSTD at level 3. With their field ids they are also segments.
 */
public record W(List<Path> files, int rowsPerFile) {
    public static final List<Column> COLUMNS = List.of(
            Column.of(1, "id", DataType.STRING),
            Column.of(2, "ts", DataType.LONG),
            Column.of(3, "version", DataType.LONG),
            Column.of(4, "channel", DataType.STRING),
            Column.of(5, "category", DataType.STRING),
            Column.of(6, "city", DataType.STRING),
            Column.of(7, "url", DataType.STRING),
            Column.of(8, "quantity", DataType.INT),
            Column.of(9, "account", DataType.INT),
            Column.of(10, "price", DataType.DOUBLE),
            Column.of(11, "score", DataType.DOUBLE),
            Column.of(12, "amount", DataType.LONG));
    /** In epoch milliseconds. */
    public static final long FIRST_TIME = 1_700_000_000_000L;

    private static final int FILES = 10;
    private static final int ROWS_PER_FILE = 500_000;
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message w {
              optional binary id (STRING) = 1;
              optional int64 ts = 2;
              optional int64 version = 3;
              optional binary channel (STRING) = 4;
              optional binary category (STRING) = 5;
              optional binary city (STRING) = 6;
              optional binary url (STRING) = 7;
              optional int32 quantity = 8;
              optional int32 account = 9;
              optional double price = 10;
              optional double score = 11;
              optional int64 amount = 12;
            }""");
    private static final List<String> CHANNELS = words(5);
    private static final List<String> CATEGORIES = words(200);
    private static final List<String> CITIES = words(5_000);

    /** The key and version of each row, which are random unless a workload says otherwise. */
    public interface Keys {
        default String id(long number, SplittableRandom random) {
            return new UUID(random.nextLong(), random.nextLong()).toString();
        }

        default long version(long number, SplittableRandom random) {
            return 1L + random.nextInt(1000);
        }
    }

    public static W of(Bench bench) throws Exception {
        return times(1, bench);
    }

    /** As many more files, which go on where W ends. */
    public static W times(int factor, Bench bench) throws Exception {
        int rows = bench.scaled(ROWS_PER_FILE);
        int count = FILES * factor;
        Path folder = bench.cached("w-" + count + "x" + rows, made -> {
            for (int file = 0; file < count; file++) {
                write(made.resolve(name(file)), file, rows, new Keys() {});
            }
        });
        return new W(
                IntStream.range(0, count)
                        .mapToObj(file -> folder.resolve(name(file)))
                        .toList(),
                rows);
    }

    public long rows() {
        return (long) files.size() * rowsPerFile;
    }

    public static String name(int file) {
        return String.format(Locale.ROOT, "part-%03d.parquet", file);
    }

    public static void write(Path path, int file, int rows, Keys keys) throws IOException {
        SplittableRandom random = new SplittableRandom(file);
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(path))
                .withType(SCHEMA)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .build()) {
            for (int row = 0; row < rows; row++) {
                writer.write(row((long) file * rows + row, keys, random));
            }
        }
    }

    private static Group row(long number, Keys keys, SplittableRandom random) {
        Group row = new SimpleGroup(SCHEMA)
                .append("id", keys.id(number, random))
                .append("ts", FIRST_TIME + 17 * number + random.nextInt(17))
                .append("version", keys.version(number, random))
                .append("channel", pick(CHANNELS, random))
                .append("category", pick(CATEGORIES, random))
                .append("city", pick(CITIES, random))
                .append(
                        "url",
                        "/shop/items/" + pick(CATEGORIES, random) + "?coupon="
                                + Long.toString(random.nextLong() >>> 12, 36))
                .append("quantity", random.nextInt(100))
                .append("account", random.nextInt(1_000_000))
                .append("price", random.nextInt(100_000) / 100.0)
                .append("score", random.nextGaussian());
        return random.nextInt(5) == 0 ? row : row.append("amount", (long) random.nextInt(10_000_000));
    }

    private static String pick(List<String> words, SplittableRandom random) {
        return words.get(random.nextInt(words.size()));
    }

    private static List<String> words(int count) {
        SplittableRandom random = new SplittableRandom(-count);
        return Stream.generate(() -> {
                    int[] letters =
                            random.ints(random.nextInt(6, 13), 'a', 'z' + 1).toArray();
                    return new String(letters, 0, letters.length);
                })
                .limit(count)
                .toList();
    }
}
