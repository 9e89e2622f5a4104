package io.winnow.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Column;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RollingWriterTest {
    @TempDir
    Path directory;

    @Test
    void rowsSurviveRollingAndMerging() throws IOException {
        List<Column> columns = RandomData.everyColumn();
        List<List<Object>> rows = new RandomData(1).rows(columns, 3000);
        List<SegmentFile> files;
        try (RollingWriter writer = new RollingWriter(directory, columns, new OutputLimits(1000, 60_000))) {
            for (List<Object> row : rows) {
                writer.write(row.toArray());
            }
            files = writer.finish();
        }
        Rows.assertSame(Oracle.read(files, columns), rows);
        assertThat(files)
                .allSatisfy(file -> assertThat(Files.size(file.path()))
                        .isEqualTo(file.bytes())
                        .isLessThanOrEqualTo(60_000));

        List<MergeInput> inputs = files.stream()
                .map(file -> new MergeInput(file.path(), Rows.all(file.rows())))
                .toList();
        List<SegmentFile> merged = SegmentMerger.merge(inputs, columns, OutputLimits.NONE, directory, fraction -> {});
        Rows.assertSame(Oracle.read(merged, columns), rows);
        Rows.assertSame(Rows.read(merged.get(0).path(), columns, null), rows);
    }
}
