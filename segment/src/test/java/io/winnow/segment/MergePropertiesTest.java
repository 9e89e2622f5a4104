package io.winnow.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.segment.file.GroupSize;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.OutputLimits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.roaringbitmap.RoaringBitmap;

/** Each try builds its whole case from one seed, which is all that a failure needs to be repeated. */
class MergePropertiesTest {
    private Path directory;

    @BeforeTry
    void createDirectory() throws IOException {
        directory = Files.createTempDirectory("merge-properties");
    }

    @AfterTry
    void deleteDirectory() throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }

    @Property(tries = 150, seed = "16", shrinking = ShrinkingMode.OFF)
    void outputsAreTheValidRowsInOrder(@ForAll long seed) throws IOException {
        RandomData random = new RandomData(seed);
        checkMerge(random, random.columns(random.oneOf(1, 3, 6, 22)), 700, random.oneOf(5_000, 12_000, 40_000));
    }

    @Property(tries = 8, seed = "17", shrinking = ShrinkingMode.OFF)
    void chunksOfSeveralPagesMergeAlike(@ForAll long seed) throws IOException {
        RandomData random = new RandomData(seed);
        checkMerge(random, random.columns(2), 60_000, 400_000);
    }

    @Property(tries = 60, seed = "18", shrinking = ShrinkingMode.OFF)
    void rollingWriterKeepsOrderAndLimits(@ForAll long seed) throws IOException {
        RandomData random = new RandomData(seed);
        List<Column> columns = random.columns(random.oneOf(1, 3, 6));
        List<List<Object>> rows = random.rows(columns, random.below(3000));
        OutputLimits limits = new OutputLimits(random.oneOf(250, 1000, 100_000), random.oneOf(8_000, 30_000));
        GroupSize groupSize = new GroupSize(random.oneOf(300, 100_000), random.oneOf(10_000, 1 << 20));
        Codec codec = random.codec();

        try (RollingWriter writer = new RollingWriter(directory, columns, codec, limits, groupSize)) {
            for (List<Object> row : rows) {
                writer.write(row.toArray());
            }
            List<SegmentFile> outputs = writer.finish();
            FileAudit.check(outputs, columns, codec, limits, rows);
            checkFullness(outputs, limits);
        }
    }

    private void checkMerge(RandomData random, List<Column> columns, int maxRows, int smallBytes) throws IOException {
        List<MergeInput> inputs = new ArrayList<>();
        List<List<Object>> expected = new ArrayList<>();
        for (int i = random.below(4); i >= 0; i--) {
            Path file = directory.resolve("input-" + i);
            List<List<Object>> rows = writeInput(random, file, columns, random.oneOf(0, 1, maxRows, maxRows, maxRows));
            RoaringBitmap valid = rows.isEmpty() ? new RoaringBitmap() : random.bitmap(rows.size());
            inputs.add(new MergeInput(file, valid));
            expected.addAll(Rows.select(rows, valid));
            Rows.assertSame(Rows.read(file, columns, valid), Rows.select(rows, valid));
        }
        OutputLimits limits = new OutputLimits(
                random.below(3) == 0 ? maxRows / 20 + random.below(maxRows) : Long.MAX_VALUE,
                random.below(2) == 0 ? smallBytes + 1200L * columns.size() : Long.MAX_VALUE);
        GroupSize groupSize = random.below(2) == 0 ? GroupSize.DEFAULT : new GroupSize(maxRows / 4, 4 * smallBytes);
        Codec codec = random.codec();
        Path out = directory.resolve("out");
        List<Double> fractions = new ArrayList<>();

        List<SegmentFile> outputs = Merge.run(
                        inputs,
                        columns,
                        new OutputShape(codec, limits, groupSize),
                        out,
                        fractions::add,
                        MergeHost.withThreads(2))
                .outputs();

        FileAudit.check(outputs, columns, codec, limits, expected);
        checkFullness(outputs, limits);
        assertThat(Rows.filesIn(out))
                .containsExactlyInAnyOrderElementsOf(
                        outputs.stream().map(SegmentFile::path).toList());
        assertThat(fractions).isSorted().endsWith(1.0);
    }

    /** Writes a file with other names, narrower types, a dropped column and a missing one. Returns its rows as they should read. */
    private static List<List<Object>> writeInput(RandomData random, Path file, List<Column> columns, int maxRows)
            throws IOException {
        List<Column> stored = new ArrayList<>();
        for (Column c : columns) {
            if (random.below(8) > 0) {
                Column renamed =
                        new Column(c.id(), "old_" + c.name(), random.typeBefore(c), c.multiValue(), c.scale(), null);
                stored.add(random.below(stored.size() + 1), renamed);
            }
        }
        stored.add(random.below(stored.size() + 1), new Column(99, "dropped", DataType.INT, true, 0, null));
        List<List<Object>> rows = random.rows(stored, maxRows - random.below(maxRows / 2 + 1));
        if (random.below(2) == 0) {
            Rows.write(file, stored, rows, random.oneOf(maxRows / 5 + 1, Integer.MAX_VALUE));
        } else {
            ParquetJavaWriter.random(random).write(file, stored, rows);
        }
        List<Integer> ids = stored.stream().map(Column::id).toList();
        return rows.stream()
                .map(row -> columns.stream()
                        .map(c ->
                                ids.contains(c.id()) ? Rows.widened(row.get(ids.indexOf(c.id())), c) : c.initialValue())
                        .toList())
                .toList();
    }

    private static void checkFullness(List<SegmentFile> outputs, OutputLimits limits) {
        for (SegmentFile output : outputs.subList(0, Math.max(0, outputs.size() - 1))) {
            if (output.rows() < limits.maxRows()) {
                assertThat((double) output.bytes() / limits.maxBytes()).isGreaterThanOrEqualTo(0.8);
            }
        }
    }
}
