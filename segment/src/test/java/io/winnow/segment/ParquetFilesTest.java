package io.winnow.segment;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.data.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetFilesTest {
    private static final List<Column> COLUMNS = RandomData.everyColumn();
    private static final List<List<Object>> ROWS = new RandomData(3).rows(COLUMNS, 200);

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"org.apache.hadoop.conf.Configuration", "org.apache.hadoop.fs.Path"})
    void allTestsRunWithoutHadoop(String name) {
        assertThatThrownBy(() -> Class.forName(name)).isInstanceOf(ClassNotFoundException.class);
    }

    @Test
    void everySupportedCodecIsReadInBothPageVersions() throws IOException {
        for (CompressionCodecName codec : ParquetJavaWriter.CODECS) {
            for (ParquetProperties.WriterVersion version : ParquetProperties.WriterVersion.values()) {
                Path file = write(codec, version);
                Rows.assertSame(Oracle.read(file, COLUMNS), ROWS);
                Rows.assertSame(Rows.read(file, COLUMNS, null), ROWS);
            }
        }
    }

    @Test
    void anotherCodecIsNamed() throws IOException {
        Path file = write(CompressionCodecName.LZO, ParquetProperties.WriterVersion.PARQUET_1_0);

        assertThatThrownBy(() -> Oracle.read(file, COLUMNS)).hasStackTraceContaining("codec LZO is not supported");
        assertThatThrownBy(() -> Rows.read(file, COLUMNS, null)).hasMessageContaining("codec LZO is not supported");
    }

    private Path write(CompressionCodecName codec, ParquetProperties.WriterVersion version) throws IOException {
        ParquetProperties properties =
                ParquetProperties.builder().withWriterVersion(version).build();
        return new ParquetJavaWriter(properties, codec, 150)
                .write(directory.resolve(codec + "-" + version), COLUMNS, ROWS);
    }
}
