package io.winnow.segment;

import static io.winnow.segment.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RollingWriterTest {
    private static final List<Column> COLUMNS = List.of(Column.of(1, "blob", DataType.BYTES));

    private final Random random = new Random(1);

    @TempDir
    Path directory;

    @Test
    void noRowsGiveNoFile() throws IOException {
        assertThat(write(List.of(), OutputLimits.NONE)).isEmpty();
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void filesAreFilledToTheRowLimitAndWritersShareADirectory() throws IOException {
        List<List<Object>> rows = blobs(25, 4);
        OutputLimits limits = new OutputLimits(10, Long.MAX_VALUE);

        List<SegmentFile> first = write(rows, limits);
        write(blobs(20, 4), limits);

        assertThat(first).extracting(SegmentFile::rows).containsExactly(10L, 10L, 5L);
        assertThat(Rows.filesIn(directory)).hasSize(5);
        FileAudit.check(first, COLUMNS, limits, rows);
    }

    @Test
    void theByteLimitHoldsWhenRowsSuddenlyStopCompressing() throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            rows.add(row(Bytes.copyOf(ByteBuffer.allocate(200).putInt(i).array())));
        }
        rows.addAll(blobs(2000, 200));
        OutputLimits limits = new OutputLimits(Long.MAX_VALUE, 20_000);

        List<SegmentFile> files = write(rows, limits);

        FileAudit.check(files, COLUMNS, limits, rows);
        assertThat(files.subList(0, files.size() - 1)).allMatch(file -> file.bytes() >= 18_000);
    }

    @Test
    void aRowThatFitsNoFileFailsTheWriterAndLeavesNothing() {
        List<List<Object>> rows = blobs(100, 200);
        rows.add(90, blobs(1, 6000).get(0));

        assertThatThrownBy(() -> write(rows, new OutputLimits(1000, 5000)))
                .isInstanceOf(OutputTooLargeException.class)
                .hasMessageMatching(".* 6\\d{3} bytes.* 5000 bytes");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aWriterThatFailedCannotBeFinishedWithRowsMissing() throws IOException {
        try (RollingWriter writer = new RollingWriter(directory, COLUMNS, new OutputLimits(1000, 5000))) {
            assertThatThrownBy(() -> writer.write(blobs(1, 6000).get(0).toArray()))
                    .isInstanceOf(OutputTooLargeException.class);
            assertThatThrownBy(writer::finish).isInstanceOf(IllegalStateException.class);
        }
    }

    private List<List<Object>> blobs(int count, int length) {
        List<List<Object>> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            rows.add(row(Bytes.copyOf(bytes)));
        }
        return rows;
    }

    private List<SegmentFile> write(List<List<Object>> rows, OutputLimits limits) throws IOException {
        try (RollingWriter writer = new RollingWriter(directory, COLUMNS, limits)) {
            for (List<Object> row : rows) {
                writer.write(row.toArray());
            }
            return writer.finish();
        }
    }
}
