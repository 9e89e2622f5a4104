package io.winnow.segment;

import static io.winnow.segment.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.segment.file.GroupSize;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.parquet.format.PageLocation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedInputTest {
    private static final List<Column> COLUMNS =
            List.of(Column.of(1, "id", DataType.LONG), new Column(2, "tags", DataType.STRING, true, 0, null));
    private static final List<List<Object>> ROWS = LongStream.range(0, 40)
            .mapToObj(i -> row(i % 9 == 0 ? null : i, Collections.nCopies((int) i % 3, "tag" + i % 2)))
            .toList();

    @TempDir
    Path directory;

    @TempDir
    Path out;

    private Path file;
    private byte[] intact;

    @BeforeEach
    void writeSegment() throws IOException {
        file = Rows.write(directory.resolve("segment"), COLUMNS, ROWS).path();
        intact = Files.readAllBytes(file);
    }

    @ParameterizedTest(name = "row groups of {0}")
    @ValueSource(ints = {40, 1000})
    void aFlippedBitInAPageIsCaughtWhetherItsGroupIsCopiedOrDecoded(int groupRows) throws IOException {
        assertThat(merge(groupRows).copiedRows()).isEqualTo(groupRows == 40 ? 40 : 0);
        List<Path> earlier = Rows.filesIn(out);
        PageLocation page = FileAudit.pages(file, 0, 1).get(0);
        long lastOfDictionary = page.getOffset() - 1;
        long lastOfData = page.getOffset() + page.getCompressed_page_size() - 1;

        for (long position : new long[] {lastOfDictionary, lastOfData}) {
            flip((int) position, 1);
            assertThatThrownBy(() -> merge(groupRows))
                    .isInstanceOf(DamagedSegmentException.class)
                    .hasMessageContainingAll(file.toString(), "CRC", "tags");
            assertThatThrownBy(() -> Oracle.read(file, COLUMNS)).hasStackTraceContaining("CRC");
            assertThat(Rows.filesIn(out)).isEqualTo(earlier);
        }
    }

    /** The footer has no checksum of its own, so there only the kind of failure is promised. */
    @ParameterizedTest
    @ValueSource(ints = {0x01, 0x02, 0x10, 0x80, 0xff})
    void noDamageBeforeTheFooterChangesARowAndNoneAnywhereEscapesUnchecked(int mask) throws IOException {
        int caught = 0;
        for (int position = 0; position < intact.length; position++) {
            flip(position, mask);
            try {
                List<List<Object>> rows = Rows.read(file, COLUMNS, null);
                if (position < FileAudit.footerStart(intact)) {
                    assertThat(rows).as("with byte %d changed", position).isEqualTo(ROWS);
                }
            } catch (DamagedSegmentException e) {
                caught++;
            }
            for (int groupRows : new int[] {40, 1000}) {
                try {
                    Files.delete(merge(groupRows).outputs().get(0).path());
                } catch (DamagedSegmentException e) {
                    assertThat(e).hasMessageContaining(file.toString());
                }
            }
        }
        assertThat(caught).isGreaterThan(intact.length / 3);
    }

    @Test
    void filesThatAreNotWholeParquetAreNamed() throws IOException {
        List<byte[]> contents = List.of(
                new byte[0],
                "id,name\n1,not Parquet at all\n".getBytes(UTF_8),
                Arrays.copyOf(intact, intact.length - 1),
                Arrays.copyOfRange(intact, intact.length - 20, intact.length),
                // A footer whose schema claims two billion elements.
                HexFormat.of().parseHex("50415231" + "150219fcf0ffffff07" + "09000000" + "50415231"));
        for (byte[] content : contents) {
            Files.write(file, content);
            assertThatThrownBy(() -> SegmentReader.open(file))
                    .isInstanceOf(DamagedSegmentException.class)
                    .hasMessageContaining(file.toString());
        }
    }

    @Test
    void aMissingFileIsNotCalledDamaged() {
        assertThatThrownBy(() -> SegmentReader.open(directory.resolve("absent")))
                .isInstanceOf(NoSuchFileException.class);
    }

    private void flip(int position, int mask) throws IOException {
        byte[] damaged = intact.clone();
        damaged[position] ^= (byte) mask;
        Files.write(file, damaged, StandardOpenOption.WRITE);
    }

    private Merge.Result merge(int groupRows) throws IOException {
        List<MergeInput> inputs = List.of(new MergeInput(file, Rows.all(ROWS.size())));
        return Merge.run(
                inputs,
                COLUMNS,
                new OutputShape(Codec.DEFAULT, OutputLimits.NONE, new GroupSize(groupRows, 1 << 20)),
                out,
                fraction -> {},
                MergeHost.withThreads(1));
    }
}
