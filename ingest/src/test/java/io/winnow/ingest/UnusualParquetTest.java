package io.winnow.ingest;

import static io.winnow.ingest.RawParquet.file;
import static io.winnow.ingest.RawParquet.ints;
import static io.winnow.ingest.RawParquet.levels;
import static io.winnow.ingest.TestTable.row;
import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What older writers left behind, and files that are damaged. */
class UnusualParquetTest {
    private static final String TYPE = RowFormat.PARQUET.contentType();

    @Test
    void readsInt96() throws IOException {
        // A second and a half into Julian day 2,440,587, the last of 1969.
        byte[] file = file(1, 1, ints(1_500_000_000, 0, 2_440_587), leaf("v", REQUIRED, Type.INT96));
        assertThat(rows("TIMESTAMP", file)).containsExactly(row(Instant.parse("1969-12-31T00:00:01.5Z")));
    }

    @Test
    void readsHalfPrecisionFloats() throws IOException {
        SchemaElement half = leaf("v", REQUIRED, Type.FIXED_LEN_BYTE_ARRAY)
                .setType_length(2)
                .setLogicalType(LogicalType.FLOAT16(new Float16Type()));
        assertThat(rows("FLOAT", file(4, 4, "00be" + "ff7b" + "0100" + "00fc", half)))
                .containsExactly(row(-1.5f), row(65_504f), row(0x1p-24f), row(Float.NEGATIVE_INFINITY));
    }

    @Test
    void readsABareRepeatedField() throws IOException {
        byte[] file = file(2, 3, levels(0, 1, 0) + levels(1, 1, 0) + ints(7, 8), leaf("v", REPEATED, Type.INT32));
        assertThat(rows("INT[]", file)).containsExactly(row(row(7, 8)), row(row()));
    }

    @Test
    void readsATwoLevelList() throws IOException {
        byte[] file = file(
                3,
                4,
                levels(0, 1, 0, 0) + levels(2, 2, 1, 0) + ints(7, 8),
                list(),
                leaf("array", REPEATED, Type.INT32));
        assertThat(rows("INT[]", file)).containsExactly(row(row(7, 8)), row(row()), row((Object) null));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"array|[{\"n\":7}]", "v_tuple|[{\"n\":7}]", "bag|[7]"})
    void tellsAListOfStructsFromAThreeLevelListByName(String repeatedName, String json) throws IOException {
        byte[] file = file(
                1,
                1,
                levels(0) + levels(2) + ints(7),
                list(),
                group(repeatedName, REPEATED),
                leaf("n", REQUIRED, Type.INT32));
        assertThat(rows("JSON", file)).containsExactly(row(json));
    }

    @Test
    void readsHadoopsLz4() throws IOException {
        // Unpacked size, packed size, then an LZ4 block of four literal bytes.
        String frame = "00000004" + "00000005" + "40";
        byte[] file = file(
                2,
                2,
                Encoding.PLAIN,
                CompressionCodec.LZ4,
                8,
                frame + ints(7) + frame + ints(8),
                leaf("v", REQUIRED, Type.INT32));
        assertThat(rows("INT", file)).containsExactly(row(7), row(8));
    }

    @Test
    void namesACodecThatItLacks() throws IOException {
        byte[] file = file(1, 1, Encoding.PLAIN, CompressionCodec.LZO, 4, ints(7), leaf("v", REQUIRED, Type.INT32));
        assertThat(TestTable.of("v INT").refusal(TYPE, file)).contains("INVALID_FILE", "LZO");
    }

    @Test
    void refusesAStringThatIsNotUtf8() throws IOException {
        byte[] file = file(
                1, 1, ints(2) + "61eb", leaf("v", REQUIRED, Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8));
        assertThat(TestTable.of("v STRING").refusal(TYPE, file)).contains("Row 1, column \"v\": found \"0x61eb\"");
    }

    @Test
    void refusesAHugePageBeforeUnpackingIt() throws IOException {
        byte[] file =
                file(1, 1, Encoding.PLAIN, CompressionCodec.ZSTD, 2_000_000_000, "00", leaf("v", REQUIRED, Type.INT32));
        assertThat(TestTable.of("v INT").refusal(TYPE, file))
                .startsWith("TOO_LARGE")
                .contains("smaller pages");
    }

    @ParameterizedTest
    @CsvSource({"3,2", "1,2", "0,2", "-1,2"})
    void refusesARowCountThatTheColumnsDoNotHave(int rows, int values) throws IOException {
        TestTable table = TestTable.of("v INT[]");
        assertThat(table.refusal(TYPE, file(rows, values, ints(7, 8), leaf("v", REQUIRED, Type.INT32))))
                .contains("INVALID_FILE", "damaged");
        assertThat(table.refusal(
                        TYPE,
                        file(rows, values, levels(0, 0) + levels(1, 1) + ints(7, 8), leaf("v", REPEATED, Type.INT32))))
                .contains("INVALID_FILE", "damaged");
    }

    @Test
    void survivesAPageThatClaimsTwoBillionValues() throws IOException {
        // Varints: 128 values a block, 4 miniblocks, 2,000,000,000 values, and the first of them.
        String page = "8001" + "04" + "80a8d6b907" + "00";
        byte[] file = file(
                1,
                1,
                Encoding.DELTA_BINARY_PACKED,
                CompressionCodec.UNCOMPRESSED,
                9,
                page,
                leaf("v", REQUIRED, Type.INT32));
        assertThat(TestTable.of("v INT").refusal(TYPE, file))
                .startsWith("TOO_LARGE: Row 1")
                .contains("may be damaged");
    }

    @Test
    void aFlippedBitInAnExportIsRefusedOrChangesNoValue() throws IOException {
        TestTable table = TestTable.of("v STRING[]");
        List<List<Object>> rows = List.of(row(row("abc", "abc")), row(row("xyz")));
        byte[] export = table.export(RowFormat.PARQUET, rows);
        int refused = 0;
        for (int at = 0; at < export.length; at++) {
            byte[] damaged = export.clone();
            damaged[at] ^= 0x10;
            try {
                assertThat(table.post(TYPE, damaged).rows()).as("byte %d", at).isEqualTo(rows);
            } catch (WinnowException e) {
                assertThat(e.code()).isIn(ErrorCode.INVALID_FILE, ErrorCode.INVALID_ROW, ErrorCode.TOO_LARGE);
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(50);
    }

    private static List<List<Object>> rows(String type, byte[] file) {
        return TestTable.of("v " + type).post(TYPE, file).rows();
    }

    private static SchemaElement list() {
        return group("v", OPTIONAL).setConverted_type(ConvertedType.LIST);
    }

    private static SchemaElement group(String name, FieldRepetitionType repetition) {
        return new SchemaElement(name).setRepetition_type(repetition).setNum_children(1);
    }

    private static SchemaElement leaf(String name, FieldRepetitionType repetition, Type type) {
        return new SchemaElement(name).setRepetition_type(repetition).setType(type);
    }
}
