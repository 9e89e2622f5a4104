package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.CSV;
import static io.winnow.ingest.RowFormat.PARQUET;
import static io.winnow.ingest.TestTable.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TextEncodingTest {
    private final TestTable table = TestTable.of("name STRING");

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL"})
    void refusesInvalidUtf8WithItsLine(RowFormat format) throws IOException {
        List<List<Object>> rows = new ArrayList<>(Collections.nCopies(5_000, row("plain")));
        rows.add(row("Zoë"));
        byte[] body = text(format, rows).replace("\n", "\r\n").getBytes(StandardCharsets.ISO_8859_1);
        assertThat(table.refusal(format.contentType(), body))
                .startsWith("INVALID_FILE: Line " + (format == CSV ? 5_002 : 5_001) + " is not valid UTF-8.");
    }

    @Test
    void refusesACharacterCutOffByTheEnd() {
        byte[] whole = "name\n€".getBytes(UTF_8);
        assertThat(table.refusal("text/csv", Arrays.copyOf(whole, whole.length - 1)))
                .contains("Line 2 is not valid UTF-8");
    }

    @Test
    void tellsACharacterFromTheMarkOfABadByte() {
        assertThat(table.rows(RowFormat.CSV, "name\n\uD83C\uDFFF\uFFFD")).containsExactly(row("\uD83C\uDFFF\uFFFD"));
        assertThat(table.refusal("text/csv; charset=windows-1252", new byte[] {'n', 'a', 'm', 'e', '\r', (byte) 0x81}))
                .contains("Line 2 is not valid windows-1252");
    }

    @Test
    void readsCharactersThatArriveInPieces() {
        InputStream trickle = new ProxyInputStream(new ByteArrayInputStream("\uFEFFname\n€😀\n".getBytes(UTF_8))) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return super.read(target, offset, Math.min(length, 1));
            }
        };
        assertThat(table.post("text/csv", trickle, StagingLimits.DEFAULT).rows())
                .containsExactly(row("€😀"));
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL"})
    void honoursACharsetOrAByteOrderMark(RowFormat format) throws IOException {
        List<List<Object>> rows = List.of(row("Zoë €"));
        String text = text(format, rows);
        for (String charset : List.of("windows-1252", "UTF-16LE", "UTF-16")) {
            assertThat(table.post(format.contentType() + "; charset=" + charset, text.getBytes(charset))
                            .rows())
                    .isEqualTo(rows);
        }
        for (String charset : List.of("UTF-16LE", "UTF-16BE", "UTF-32LE")) {
            assertThat(table.post(format.contentType(), ("\uFEFF" + text).getBytes(charset))
                            .rows())
                    .isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL"})
    void namesTheCauseWhenTheBodyIsNotText(RowFormat format) throws IOException {
        List<List<Object>> rows = List.of(row("a"));
        String type = format.contentType();
        assertThat(table.refusal(type, text(format, rows).getBytes(StandardCharsets.UTF_16LE)))
                .contains("UTF-16");
        assertThat(table.refusal(type, text(format, rows).getBytes(StandardCharsets.UTF_16BE)))
                .contains("UTF-16");
        assertThat(table.refusal(type, table.export(PARQUET, rows))).contains("application/vnd.apache.parquet");

        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(table.export(format, rows));
        }
        assertThat(table.post(type, gzip.toByteArray()).rows()).isEqualTo(rows);

        ByteArrayOutputStream workbook = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(workbook)) {
            ZipEntry entry = new ZipEntry("xl/workbook.xml");
            entry.setTime(0);
            out.putNextEntry(entry);
            out.write("<workbook/>".getBytes(UTF_8));
        }
        assertThat(table.refusal(type, workbook.toByteArray())).contains("xlsx");
    }

    private String text(RowFormat format, List<List<Object>> rows) throws IOException {
        return new String(table.export(format, rows), UTF_8);
    }
}
