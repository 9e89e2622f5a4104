package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.CSV;
import static io.winnow.ingest.RowFormat.JSON;
import static io.winnow.ingest.RowFormat.JSONL;
import static io.winnow.ingest.TestTable.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.winnow.spi.data.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RowEncoderTest {
    private final TestTable table = TestTable.of(
            "at TIMESTAMP", "price BIG_DECIMAL", "ratio DOUBLE", "raw BYTES", "name STRING", "tags STRING[]");
    private final List<List<Object>> rows = List.of(
            row(
                    Instant.parse("2024-01-31T09:30:00Z"),
                    new BigDecimal("0.10"),
                    1.5,
                    Bytes.fromHex("0aff"),
                    "=1+😀",
                    row("a", "b")),
            row(null, null, Double.NaN, null, "", row("a;b")));

    @Test
    void writesJsonLines() throws IOException {
        assertThat(table.export(JSONL, rows)).asString(UTF_8).isEqualTo("""
                {"at":"2024-01-31T09:30:00Z","price":0.10,"ratio":1.5,"raw":"0aff","name":"=1+😀","tags":["a","b"]}
                {"at":null,"price":null,"ratio":"NaN","raw":null,"name":"","tags":["a;b"]}
                """);
    }

    @Test
    void writesCsv() throws IOException {
        assertThat(table.export(CSV, rows)).asString(UTF_8).isEqualTo("""
                at,price,ratio,raw,name,tags
                2024-01-31T09:30:00Z,0.10,1.5,0aff,=1+😀,a;b
                ,,NaN,,"","[""a;b""]"
                """);
    }

    @Test
    void writesOneJsonArray() throws IOException {
        assertThat(new ObjectMapper().readValue(table.export(JSON, rows), List.class))
                .hasSize(2);
        assertThat(table.export(JSON, List.of())).asString(UTF_8).isEqualTo("[]\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"JSON", "PARQUET"})
    void anUnfinishedExportDoesNotLookWhole(RowFormat format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RowEncoder encoder = RowEncoder.open(format, table.schema().columns(), out)) {
            for (int copy = 0; copy < 1_000; copy++) {
                encoder.write(rows.get(0).toArray());
            }
        }
        assertThat(out.toString(UTF_8).strip()).doesNotEndWith(format == JSON ? "]" : "\0PAR1");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "AVRO")
    void leavesTheStreamOpen(RowFormat format) throws IOException {
        AtomicBoolean closed = new AtomicBoolean();
        OutputStream out = new ByteArrayOutputStream() {
            @Override
            public void close() {
                closed.set(true);
            }
        };
        try (RowEncoder encoder = RowEncoder.open(format, table.schema().columns(), out)) {
            encoder.finish();
        }
        assertThat(closed).isFalse();
    }
}
