package io.winnow.ingest;

import static io.winnow.ingest.TestTable.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.table.config.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What comes with a file: its name, its path and its compression. */
class FileInputTest {
    private final TestTable table = TestTable.of("id INT", "city STRING");

    @ParameterizedTest
    @CsvSource({
        "a.csv,CSV",
        "d.json/A.TSV.GZ,CSV",
        "a.ndjson.gz,JSONL",
        "a.json,JSON",
        "a.gz.parquet,PARQUET",
        "a.avro,AVRO"
    })
    void aNameGivesAFormat(String name, RowFormat format) {
        assertThat(FileTypes.ofFileName(name).map(RowFormat::ofContentType)).contains(format);
    }

    @ParameterizedTest
    @CsvSource({"day.1.parquet,day.1", "day.CSV.gz,day", "day.gz.avro,day.gz", "day.tar.gz,day.tar.gz", "day,day"})
    void aNameLosesOnlyTheEndingsThatGiveItsFormat(String name, String stem) {
        assertThat(FileTypes.stem(name)).isEqualTo(stem);
    }

    @Test
    void otherNamesGiveNone() {
        assertThat(List.of("csv", "a.gz", "a.csv.zip", "d.csv/part-0"))
                .allMatch(name -> FileTypes.ofFileName(name).isEmpty());
        assertThat(FileTypes.ofInputFormat("CSV")).isEqualTo("text/csv");
        assertThatThrownBy(() -> FileTypes.ofInputFormat("orc")).hasMessageContaining("\"orc\" is not supported");
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSON", "JSONL", "PARQUET"})
    void readsGzipAndRefusesItCutShort(RowFormat format) throws IOException {
        List<List<Object>> rows = List.of(row(1, "Köln"));
        byte[] packed = gzip(table.export(format, rows));
        assertThat(table.post(format.contentType(), packed).rows()).isEqualTo(rows);
        for (int length : List.of(5, packed.length / 2, packed.length - 1)) {
            assertThat(table.refusal(format.contentType(), Arrays.copyOf(packed, length)))
                    .startsWith("INVALID_FILE: The gzip data is cut short");
        }
    }

    @Test
    void readsGzipMembersThatArriveOneByOne() throws IOException {
        InputStream body = new SequenceInputStream(packed("id\n1\n"), packed("2\n"));
        assertThat(table.post("text/csv", body, StagingLimits.DEFAULT).rows()).hasSize(2);
    }

    @Test
    void doesNotBlameTheFileForAFailedConnection() throws IOException {
        InputStream body = new SequenceInputStream(
                new ByteArrayInputStream(gzip("id\n1\n".getBytes(UTF_8)), 0, 14),
                new BrokenInputStream(new IOException("reset")));
        assertThatThrownBy(() -> table.post("text/csv", body, StagingLimits.DEFAULT))
                .hasRootCauseMessage("reset")
                .hasMessageNotContaining("gzip");
    }

    @Test
    void limitsWhatGzipHolds() throws IOException {
        RowInput input =
                new RowInput(packed("id\n" + "1\n".repeat(1_000)), "text/csv", ReadOptions.NONE, Map.of(), 2_000);
        assertThat(table.refusal(input)).startsWith("TOO_LARGE").contains("2,000 bytes");
    }

    @Test
    void honoursTheCharsetOption() {
        RowInput input = new RowInput(
                new ByteArrayInputStream("city\nKöln".getBytes(ISO_8859_1)),
                "text/csv",
                ReadOptions.parse(Map.of("charset", "windows-1252"), ""),
                Map.of());
        assertThat(table.post(input, StagingLimits.DEFAULT).rows()).containsExactly(row(null, "Köln"));
    }

    @Test
    void aPathFillsInWhatARowLeavesOut() {
        TestTable.Posted posted =
                table.post(at("id,city\n1,\n2,Bonn", Map.of("City", "Köln", "other", "x")), StagingLimits.DEFAULT);
        assertThat(posted.rows()).containsExactly(row(1, "Köln"), row(2, "Bonn"));
        assertThat(posted.batch().ignoredColumns()).isEmpty();
        assertThat(table.post(at("city\nBonn", Map.of("id", "__HIVE_DEFAULT_PARTITION__")), StagingLimits.DEFAULT)
                        .rows())
                .containsExactly(row(null, "Bonn"));
        assertThat(table.refusal(at("city\nBonn", Map.of("id", "x")))).contains("The file's path, column \"id\"");
        assertThat(table.refusal(at("other\n1", Map.of("id", "1")))).contains("No name in the body");
    }

    @Test
    void aPathIsReadAsACellIs() {
        TestTable days = TestTable.of("id INT", "dt TIMESTAMP");
        Map<String, String> path = Map.of("dt", "20240131");
        assertThat(days.refusal(at("id\n1", path))).contains("The file's path", "dateFormat=yyyyMMdd");

        ReadOptions options = ReadOptions.parse(Map.of("dateFormat", "yyyyMMdd"), "");
        RowInput input = new RowInput(at("id\n1", path).content(), "text/csv", options, path);
        assertThat(days.post(input, StagingLimits.DEFAULT).rows())
                .containsExactly(row(1, Instant.parse("2024-01-31T00:00:00Z")));
    }

    private static RowInput at(String csv, Map<String, String> pathColumns) {
        return new RowInput(new ByteArrayInputStream(csv.getBytes(UTF_8)), "text/csv", ReadOptions.NONE, pathColumns);
    }

    private static InputStream packed(String text) throws IOException {
        return new ByteArrayInputStream(gzip(text.getBytes(UTF_8)));
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}
