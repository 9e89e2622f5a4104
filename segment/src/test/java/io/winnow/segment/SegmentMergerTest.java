package io.winnow.segment;

import static io.winnow.segment.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import io.winnow.segment.file.GroupSize;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class SegmentMergerTest {
    private static final Column ID = Column.of(1, "id", DataType.LONG);
    private static final Column TEXT = Column.of(2, "text", DataType.STRING);
    private static final List<Column> COLUMNS = List.of(ID, TEXT);

    @TempDir
    Path directory;

    @TempDir
    Path out;

    private int files;

    @Test
    void awkwardValuesSurviveAMergeAfterAColumnWasAdded() throws IOException {
        double payloadNaN = Double.longBitsToDouble(0xfff8_0000_dead_beefL);
        List<Column> before = List.of(ID, TEXT, Column.of(3, "number", DataType.DOUBLE));
        String longText = "é".repeat(10_000);
        MergeInput input = input(
                before,
                List.of(
                        row(Long.MAX_VALUE, longText, Double.NaN),
                        row(0L, "dead", 1.0),
                        row(Long.MIN_VALUE, "", -0.0),
                        row(null, null, 0.0),
                        row(1L, null, payloadNaN)));
        input.validDocIds().remove(1);
        List<Column> after = new ArrayList<>(before);
        after.add(new Column(4, "added", DataType.INT, true, 0, List.of(7, 8)));

        List<SegmentFile> outputs = merge(List.of(input), after, OutputLimits.NONE);

        FileAudit.check(
                outputs,
                after,
                OutputLimits.NONE,
                List.of(
                        row(Long.MAX_VALUE, longText, Double.NaN, List.of(7, 8)),
                        row(Long.MIN_VALUE, "", -0.0, List.of(7, 8)),
                        row(null, null, 0.0, List.of(7, 8)),
                        row(1L, null, Double.NaN, List.of(7, 8))));
        double read = (double) Oracle.read(outputs, after).get(3).get(2);
        assertThat(Double.doubleToRawLongBits(read)).isEqualTo(Double.doubleToRawLongBits(payloadNaN));
    }

    @Test
    void theKernelDecodesEveryTypeAndVersion2PagesItself() throws IOException {
        List<Column> columns = RandomData.everyColumn();
        List<List<Object>> rows = new RandomData(1).rows(columns, 500);
        ParquetProperties delta = ParquetProperties.builder()
                .withWriterVersion(ParquetProperties.WriterVersion.PARQUET_2_0)
                .withDictionaryEncoding(false)
                .build();
        Path foreign = new ParquetJavaWriter(delta, CompressionCodecName.ZSTD, 500)
                .write(directory.resolve("delta"), columns, rows);

        Merge.Result own = run(List.of(input(columns, rows)), columns, GroupSize.DEFAULT);
        Merge.Result other = run(List.of(new MergeInput(foreign, Rows.all(500))), columns, new GroupSize(500, 1 << 20));

        assertThat(own.copiedRows()).isZero();
        assertThat(own.fallbackPages()).isZero();
        assertThat(other.copiedRows()).isZero();
        assertThat(other.fallbackPages()).isZero();
        FileAudit.check(other.outputs(), columns, OutputLimits.NONE, rows);
    }

    @Test
    void pagesLeftToParquetJavaAreCounted() throws IOException {
        List<Column> columns = List.of(ID, Column.of(2, "number", DataType.DOUBLE));
        List<List<Object>> rows = List.of(row(1L, 0.5), row(2L, -7.25));
        ParquetProperties split = ParquetProperties.builder()
                .withDictionaryEncoding(false)
                .withByteStreamSplitEncoding(true)
                .build();
        Path file = new ParquetJavaWriter(split, CompressionCodecName.ZSTD, 1)
                .write(directory.resolve("split"), columns, rows);
        LongAdder slowPages = new LongAdder();

        List<SegmentFile> outputs = SegmentMerger.merge(
                List.of(new MergeInput(file, Rows.all(2))),
                columns,
                Codec.DEFAULT,
                OutputLimits.NONE,
                out,
                fraction -> {},
                new MergeHost(() -> 1, slowPages::add));

        assertThat(slowPages.sum()).isEqualTo(2);
        FileAudit.check(outputs, columns, OutputLimits.NONE, rows);
    }

    @Test
    void tinyInputsGiveFullRowGroupsOfWholePages() throws IOException {
        MergeInput tiny = input(COLUMNS, numbered(700));

        Path output = run(Collections.nCopies(100, tiny), COLUMNS, new GroupSize(30_000, 32 << 20))
                .outputs()
                .get(0)
                .path();

        assertThat(FileAudit.footer(output).getRow_groups())
                .map(group -> group.getNum_rows())
                .containsExactly(30_000L, 30_000L, 10_000L);
        assertThat(FileAudit.pages(output, 0, 1)).hasSize(2);
    }

    @Test
    void theKernelMakesNoObjectPerRow() throws IOException {
        int count = 400_000;
        MergeInput input = input(
                COLUMNS,
                IntStream.range(0, count)
                        .mapToObj(i -> row(i % 7L, "v" + i % 5))
                        .toList());
        input.validDocIds().remove(0);
        merge(List.of(input), COLUMNS, OutputLimits.NONE);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        merge(List.of(input), COLUMNS, OutputLimits.NONE);

        int smallestObject = 16;
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan((long) count * smallestObject);
    }

    @Test
    void onlyFullyValidGroupsOfHalfTheTargetAreCopied() throws IOException {
        MergeInput small = input(COLUMNS, numbered(499));
        MergeInput large = input(COLUMNS, numbered(500));
        MergeInput holed = input(COLUMNS, numbered(800));
        holed.validDocIds().remove(799);
        List<Column> changed =
                List.of(new Column(3, "added", DataType.INT, false, 0, 5), Column.of(2, "renamed", DataType.STRING));

        Merge.Result result = run(List.of(small, large, holed), changed, new GroupSize(1000, 1 << 20));

        assertThat(result.copiedRows()).isEqualTo(500);
        List<List<Object>> expected = Stream.of(499, 500, 799)
                .flatMap(count -> numbered(count).stream())
                .map(row -> row(5, row.get(1)))
                .toList();
        FileAudit.check(result.outputs(), changed, OutputLimits.NONE, expected);
    }

    @Test
    void aLargeGroupIsCopiedAtTheDefaultSizes() throws IOException {
        int count = GroupSize.DEFAULT.rows() / 2;
        MergeInput input = input(COLUMNS, Collections.nCopies(count, row(1L, "a")));

        Merge.Result result = run(List.of(input), COLUMNS, GroupSize.DEFAULT);

        assertThat(result.copiedRows()).isEqualTo(count);
        assertThat(result.outputs().get(0).path()).hasSameBinaryContentAs(input.file());
    }

    @Test
    void aDictionaryThatOverflowsIsFollowedByPlainPages() throws IOException {
        List<List<Object>> rows = IntStream.range(0, 40_000)
                .mapToObj(i -> row((long) -i, i < 25_000 ? "few" + i % 3 : i + "x".repeat(100)))
                .toList();
        MergeInput input = input(COLUMNS, rows);
        input.validDocIds().remove(24_000L, 26_000L);

        List<SegmentFile> outputs = merge(List.of(input), COLUMNS, OutputLimits.NONE);

        FileAudit.check(outputs, COLUMNS, OutputLimits.NONE, Rows.select(rows, input.validDocIds()));
        assertThat(chunk(outputs, 1).getEncoding_stats())
                .filteredOn(stats -> stats.getPage_type() == PageType.DATA_PAGE)
                .extracting(PageEncodingStats::getEncoding)
                .containsExactlyInAnyOrder(Encoding.RLE_DICTIONARY, Encoding.PLAIN);
        assertThat(chunk(outputs, 0).isSetDictionary_page_offset()).isFalse();
    }

    @Test
    void timesInOrderLoseADictionaryThatShuffledOnesKeep() throws IOException {
        Random random = new Random(1);
        List<Column> columns = List.of(ID, Column.of(2, "shuffled", DataType.LONG));
        List<List<Object>> rows = IntStream.range(0, 20_000)
                .mapToObj(i -> row(i / 4 * 60_000_000L, random.nextInt(2000) * 60_000_000L))
                .toList();

        List<SegmentFile> outputs = merge(List.of(input(columns, rows)), columns, OutputLimits.NONE);

        assertThat(chunk(outputs, 0).isSetDictionary_page_offset()).isFalse();
        assertThat(chunk(outputs, 1).isSetDictionary_page_offset()).isTrue();
        Rows.assertSame(Oracle.read(outputs, columns), rows);
    }

    @Test
    void valuesOfDeadRowsLeaveTheDictionary() throws IOException {
        MergeInput input = input(
                COLUMNS,
                IntStream.range(0, 200)
                        .mapToObj(i -> row(1L, i < 100 ? "erased" : "kept"))
                        .toList());
        input.validDocIds().remove(0L, 100L);

        List<SegmentFile> outputs = merge(List.of(input), COLUMNS, OutputLimits.NONE);

        assertThat(Files.readString(input.file(), StandardCharsets.ISO_8859_1)).contains("erased");
        assertThat(Files.readString(outputs.get(0).path(), StandardCharsets.ISO_8859_1))
                .doesNotContain("erased");
        assertThat(chunk(outputs, 1).isSetDictionary_page_offset()).isTrue();
    }

    @Test
    void largeValuesFromADictionaryDoNotSwellARowGroup() throws IOException {
        Column blob = Column.of(1, "blob", DataType.BYTES);
        Random random = new Random(1);
        Supplier<List<Object>> distinct = () -> {
            byte[] bytes = new byte[600_000];
            random.nextBytes(bytes);
            return row(Bytes.copyOf(bytes));
        };
        MergeInput unique = input(List.of(blob), List.of(distinct.get(), distinct.get()));
        MergeInput repeated = input(List.of(blob), Collections.nCopies(100, distinct.get()));
        GroupSize size = new GroupSize(1000, 12 << 20);

        Merge.Result result = run(List.of(unique, repeated), List.of(blob), size);

        assertThat(FileAudit.footer(result.outputs().get(0).path()).getRow_groups())
                .allSatisfy(
                        group -> assertThat(group.getTotal_compressed_size()).isLessThan(size.bytes() * 5 / 4));
    }

    @Test
    void wideValuesFromADictionaryDoNotSwellARowGroupAfterNarrowOnes() throws IOException {
        List<Column> columns = List.of(Column.of(1, "blob", DataType.BYTES));
        Random random = new Random(1);
        List<List<Object>> distinct = randomBlobs(20_000, 8, random);
        List<List<Object>> wide = randomBlobs(500, 2_000, random);
        List<List<Object>> repeated = IntStream.range(0, 16_000)
                .mapToObj(i -> i < 6_000 ? distinct.get(0) : wide.get(i % wide.size()))
                .toList();
        GroupSize size = new GroupSize(1 << 20, 12 << 20);

        List<SegmentFile> outputs = run(List.of(input(columns, distinct), input(columns, repeated)), columns, size)
                .outputs();

        assertThat(FileAudit.footer(outputs.get(0).path()).getRow_groups())
                .allSatisfy(
                        group -> assertThat(group.getTotal_compressed_size()).isLessThan(size.bytes() * 5 / 4));
        Rows.assertSame(
                Oracle.read(outputs, columns),
                Stream.concat(distinct.stream(), repeated.stream()).toList());
    }

    @Test
    void widePlainValuesAfterNarrowOnesSwellARowGroupByOneShortBatchAtMost() throws IOException {
        List<Column> columns = List.of(Column.of(1, "blob", DataType.BYTES));
        Random random = new Random(1);
        List<List<Object>> rows = new ArrayList<>(randomBlobs(600_000, 4, random));
        rows.addAll(randomBlobs(70_000, 200, random));
        MergeInput input = input(columns, rows);
        input.validDocIds().remove(0);
        GroupSize size = new GroupSize(1 << 20, 6 << 20);

        List<SegmentFile> outputs = run(List.of(input), columns, size).outputs();

        assertThat(FileAudit.footer(outputs.get(0).path()).getRow_groups())
                .allSatisfy(
                        group -> assertThat(group.getTotal_compressed_size()).isLessThan(size.bytes() + 8_192 * 210));
    }

    private static List<List<Object>> randomBlobs(int count, int length, Random random) {
        byte[] bytes = new byte[length];
        List<List<Object>> rows = new ArrayList<>();
        while (rows.size() < count) {
            random.nextBytes(bytes);
            rows.add(row(Bytes.copyOf(bytes)));
        }
        return rows;
    }

    @Test
    void thousandsOfTinyInputsAreOpenOneAtATime() throws IOException {
        List<List<Object>> rows = numbered(2000);
        List<MergeInput> inputs = new ArrayList<>();
        for (List<Object> row : rows) {
            inputs.add(input(COLUMNS, List.of(row)));
        }
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long openBefore = system.getOpenFileDescriptorCount();

        List<SegmentFile> outputs = SegmentMerger.merge(
                inputs,
                COLUMNS,
                OutputLimits.NONE,
                out,
                fraction -> assertThat(system.getOpenFileDescriptorCount()).isLessThan(openBefore + 20));

        FileAudit.check(outputs, COLUMNS, OutputLimits.NONE, rows);
        assertThat(FileAudit.footer(outputs.get(0).path()).getRow_groups()).hasSize(1);
    }

    @Test
    void noValidRowGivesNoOutput() throws IOException {
        MergeInput input = new MergeInput(input(COLUMNS, numbered(5)).file(), new RoaringBitmap());

        assertThat(merge(List.of(input), COLUMNS, OutputLimits.NONE)).isEmpty();
        assertThat(out).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1})
    void cancellingLeavesNoOutput(double at) throws IOException {
        List<MergeInput> inputs = List.of(input(COLUMNS, numbered(1000)));
        RuntimeException cancelled = new CancellationException();
        Progress progress = fraction -> {
            if (fraction >= at) {
                assertThat(out).isNotEmptyDirectory();
                throw cancelled;
            }
        };

        assertThatThrownBy(() -> SegmentMerger.merge(inputs, COLUMNS, new OutputLimits(90, 1 << 20), out, progress))
                .isSameAs(cancelled);
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void aRowFitsALimitOfExactlyItsFileSizeAndNoLess() throws IOException {
        List<List<Object>> rows = Collections.nCopies(3, row(1L, "a"));
        long size = Files.size(input(COLUMNS, rows.subList(0, 1)).file());
        List<MergeInput> inputs = List.of(input(COLUMNS, rows));

        assertThatThrownBy(() -> merge(inputs, COLUMNS, new OutputLimits(10, size - 1)))
                .isInstanceOf(OutputTooLargeException.class)
                .hasMessageContainingAll(size + " bytes", (size - 1) + " bytes");
        assertThat(out).isEmptyDirectory();
        OutputLimits exact = new OutputLimits(10, size);
        FileAudit.check(merge(inputs, COLUMNS, exact), COLUMNS, exact, rows);
    }

    @Test
    void aDocIdPastTheEndIsRefused() throws IOException {
        MergeInput input = input(COLUMNS, numbered(5));
        input.validDocIds().add(5);

        assertThatThrownBy(() -> merge(List.of(input), COLUMNS, OutputLimits.NONE))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("Doc id 5", input.file().toString());
    }

    private static List<List<Object>> numbered(int count) {
        return LongStream.range(0, count).mapToObj(i -> row(i, "row " + i)).toList();
    }

    private static ColumnMetaData chunk(List<SegmentFile> outputs, int column) throws IOException {
        return FileAudit.footer(outputs.get(0).path())
                .getRow_groups()
                .get(0)
                .getColumns()
                .get(column)
                .getMeta_data();
    }

    private MergeInput input(List<Column> columns, List<List<Object>> rows) throws IOException {
        return new MergeInput(
                Rows.write(directory.resolve("input-" + files++), columns, rows).path(), Rows.all(rows.size()));
    }

    private List<SegmentFile> merge(List<MergeInput> inputs, List<Column> columns, OutputLimits limits)
            throws IOException {
        return SegmentMerger.merge(inputs, columns, limits, out, fraction -> {});
    }

    private Merge.Result run(List<MergeInput> inputs, List<Column> columns, GroupSize size) throws IOException {
        return Merge.run(
                inputs,
                columns,
                new OutputShape(Codec.DEFAULT, OutputLimits.NONE, size),
                out,
                fraction -> {},
                MergeHost.withThreads(1));
    }
}
