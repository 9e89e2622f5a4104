package io.winnow.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roaringbitmap.RoaringBitmap;

/** Files with no page checksums and no compression, so that the bad bytes reach the decoders. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PageFuzzTest {
    private static final int TRIES = Integer.getInteger("fuzz.tries", 500);
    private static final long MOST_BYTES_ALLOCATED = 96L << 20;
    private static final List<Column> COLUMNS = List.of(
            Column.of(1, "id", DataType.LONG),
            Column.of(2, "name", DataType.STRING),
            Column.of(3, "flag", DataType.BOOLEAN),
            Column.of(4, "share", DataType.DOUBLE),
            new Column(5, "tags", DataType.INT, true, 0, null));
    private static final List<List<Object>> ROWS = IntStream.range(0, 30)
            .mapToObj(i -> Rows.row(
                    i % 9 == 0 ? null : 1_000L * i,
                    "n" + i % 7,
                    i % 3 == 0,
                    i / 2.0,
                    Collections.nCopies(i % 3, i % 4)))
            .toList();
    private static final List<byte[]> PIECES = Stream.of(
                    "ffffff7f", "ffffffff07", "feffffff0f", "00000080", "80808040", "00", "ff", "21")
            .map(HexFormat.of()::parseHex)
            .toList();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0, true, UNCOMPRESSED",
        "PARQUET_1_0, false, UNCOMPRESSED",
        "PARQUET_2_0, false, UNCOMPRESSED",
        "PARQUET_2_0, true, ZSTD",
        "PARQUET_1_0, true, SNAPPY"
    })
    void badBytesAreReadOrCalledDamagedInLittleMemory(
            ParquetProperties.WriterVersion version, boolean dictionary, CompressionCodecName codec)
            throws IOException {
        ParquetProperties properties = ParquetProperties.builder()
                .withWriterVersion(version)
                .withDictionaryEncoding(dictionary)
                .withPageWriteChecksumEnabled(false)
                .build();
        Path file = folder.resolve("input");
        new ParquetJavaWriter(properties, codec, 100).write(file, COLUMNS, ROWS);
        byte[] intact = Files.readAllBytes(file);
        assertThat(Rows.read(file, COLUMNS, null)).isEqualTo(ROWS);
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Random random = new Random(1);
        Map<String, String> faults = new TreeMap<>();
        int refused = 0;
        for (int index = 0; index < TRIES; index++) {
            Files.write(file, mutated(intact, random));
            for (ThrowingCallable use :
                    List.<ThrowingCallable>of(() -> Rows.read(file, COLUMNS, null), () -> merge(file))) {
                long before = threads.getCurrentThreadAllocatedBytes();
                Throwable failure = catchThrowable(use);
                if (threads.getCurrentThreadAllocatedBytes() - before > MOST_BYTES_ALLOCATED) {
                    faults.putIfAbsent("a huge allocation", "try " + index + ", " + failure);
                }
                if (failure != null && !(failure instanceof DamagedSegmentException)) {
                    faults.putIfAbsent(
                            failure + " at "
                                    + Arrays.stream(failure.getStackTrace())
                                            .limit(2)
                                            .toList(),
                            "try " + index);
                }
                refused += failure == null ? 0 : 1;
            }
        }
        assertThat(faults).isEmpty();
        assertThat(refused).isGreaterThan(TRIES / 4);
    }

    private void merge(Path file) throws IOException {
        RoaringBitmap most = Rows.all(ROWS.size());
        most.remove(3);
        for (SegmentFile output : SegmentMerger.merge(
                List.of(new MergeInput(file, most)), COLUMNS, OutputLimits.NONE, folder, fraction -> {})) {
            Files.delete(output.path());
        }
    }

    /** Over the pages and their headers. {@link DamagedInputTest} has the footer. */
    private static byte[] mutated(byte[] intact, Random random) {
        byte[] bytes = intact.clone();
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            byte[] piece = random.nextBoolean()
                    ? PIECES.get(random.nextInt(PIECES.size()))
                    : new byte[] {(byte) random.nextInt()};
            System.arraycopy(
                    piece, 0, bytes, random.nextInt(4, FileAudit.footerStart(intact) - piece.length), piece.length);
        }
        return bytes;
    }
}
