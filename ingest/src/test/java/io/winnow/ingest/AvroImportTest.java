package io.winnow.ingest;

import static io.winnow.ingest.TestTable.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.data.Bytes;
import io.winnow.table.error.WinnowException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroImportTest {
    private static final String AVRO = RowFormat.AVRO.contentType();
    private static final TestTable PEOPLE = TestTable.of("id INT", "name STRING");
    private static final Schema PERSON = record("'name':'ID','type':'long'", "'name':'name','type':['null','string']");
    private static final TestTable ANY = TestTable.of("v JSON");

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
    void readsEveryBlockOfEachCodec(String codec) throws IOException {
        List<List<Object>> people = people(3_000);
        assertThat(PEOPLE.post(AVRO, file(PERSON, codec, 1_000, people)).rows()).isEqualTo(people);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
    void refusesAFileCutOffAnywhereButBetweenBlocks(String codec) throws IOException {
        byte[] file = file(PERSON, codec, 2, people(4));
        List<Integer> wholeRows = new ArrayList<>();
        for (int length = 1; length <= file.length; length++) {
            try {
                wholeRows.add(
                        PEOPLE.post(AVRO, Arrays.copyOf(file, length)).rows().size());
            } catch (WinnowException e) {
                assertThat(e.getMessage()).contains(length < 4 ? "not an Avro container" : "cut off or damaged");
            }
        }
        assertThat(wholeRows).containsExactly(0, 2, 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
    void aChangedByteNeverLosesARowOrFailsOddly(String codec) throws IOException {
        List<List<Object>> people = people(4);
        byte[] file = file(PERSON, codec, 2, people);
        int header = file(PERSON, codec, 2, List.of()).length;
        boolean checksummed = codec.equals("snappy") || codec.equals("bzip2");
        for (int at = 0; at < file.length; at++) {
            byte[] damaged = file.clone();
            damaged[at] ^= (byte) (1 << (at % 8));
            try {
                List<List<Object>> rows = PEOPLE.post(AVRO, damaged).rows();
                assertThat(rows).hasSize(4);
                if (checksummed && at >= header) {
                    assertThat(rows).isEqualTo(people);
                }
            } catch (WinnowException e) {
                assertThat(e.code().httpStatus()).isIn(400, 413);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int  | date                   | -1               | TIMESTAMP | 1969-12-31T00:00:00Z
            int  | date                   | 19782            | STRING    | 2024-02-29
            int  | time-millis            | 34200123         | STRING    | 09:30:00.123
            long | time-micros            | 34200123456      | STRING    | 09:30:00.123456
            long | timestamp-millis       | 1706693400123    | TIMESTAMP | 2024-01-31T09:30:00.123Z
            long | timestamp-micros       | 1706693400123456 | TIMESTAMP | 2024-01-31T09:30:00.123456Z
            long | local-timestamp-micros | -1               | TIMESTAMP | 1969-12-31T23:59:59.999999Z
            long | timestamp-nanos        | 1000             | TIMESTAMP | 1970-01-01T00:00:00.000001Z
            long | unheard-of             | 7                | LONG      | 7
            """)
    void readsTimes(String type, String logical, long stored, String column, String expected) throws IOException {
        byte[] file = raw("{'type':'" + type + "','logicalType':'" + logical + "'}", 1, stored);
        assertThat(TestTable.of("v " + column).post(AVRO, file).rows().get(0).get(0))
                .hasToString(expected);
    }

    @Test
    void readsDebeziumsTimesAsKafkaConnectWritesThem() throws IOException {
        byte[] file = raw("{'type':'long','connect.name':'io.debezium.time.MicroTimestamp'}", 1, 1_000_001);
        assertThat(TestTable.of("v TIMESTAMP").post(AVRO, file).rows())
                .containsExactly(row(Instant.parse("1970-01-01T00:00:01.000001Z")));
    }

    @Test
    void readsEveryOtherType() throws IOException {
        Schema schema = record(
                "'name':'flag','type':'boolean'",
                "'name':'small','type':'float'",
                "'name':'either','type':['null','int','double']",
                "'name':'raw','type':'bytes'",
                "'name':'price','type':{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}",
                "'name':'big','type':{'type':'bytes','logicalType':'big-decimal'}",
                "'name':'token','type':{'type':'fixed','name':'U','size':16,'logicalType':'uuid'}",
                "'name':'suit','type':{'type':'enum','name':'S','symbols':['CLUB','HEART']}",
                "'name':'tags','type':{'type':'array','items':['null','string']}",
                "'name':'counts','type':{'type':'map','values':'long'}",
                "'name':'inner','type':{'type':'record','name':'I','fields':[{'name':'s','type':'S'},"
                        + "{'name':'at','type':{'type':'int','logicalType':'date'}}]}",
                "'name':'extra','type':{'type':'array','items':'string'}",
                "'name':'last','type':'int'");
        Object heart = new GenericData.EnumSymbol(schema.getField("suit").schema(), "HEART");
        byte[] token = new byte[16];
        token[15] = 9;
        List<Object> values = row(
                true,
                1.5f,
                0.25,
                ByteBuffer.wrap(new byte[] {0, -1}),
                ByteBuffer.wrap(new byte[] {-1}),
                new Conversions.BigDecimalConversion().toBytes(new BigDecimal("12.5"), null, null),
                new GenericData.Fixed(schema.getField("token").schema(), token),
                heart,
                row("Zoë", null),
                Map.of("a", 1L),
                fill(schema.getField("inner").schema(), row(heart, 1)),
                List.of("skipped"),
                7);
        TestTable.Posted posted = TestTable.of(
                        "flag BOOLEAN",
                        "small FLOAT",
                        "either DOUBLE",
                        "raw BYTES",
                        "price BIG_DECIMAL",
                        "big BIG_DECIMAL",
                        "token UUID",
                        "suit STRING",
                        "tags STRING[]",
                        "counts JSON",
                        "inner JSON",
                        "last LONG",
                        "absent INT")
                .post(AVRO, file(schema, "null", 1, List.of(values)));
        assertThat(posted.rows())
                .containsExactly(row(
                        true,
                        1.5f,
                        0.25,
                        Bytes.fromHex("00ff"),
                        new BigDecimal("-0.01"),
                        new BigDecimal("12.50"),
                        new UUID(0, 9),
                        "HEART",
                        row("Zoë", null),
                        "{\"a\":1}",
                        "{\"s\":\"HEART\",\"at\":\"1970-01-02\"}",
                        7L,
                        null));
        assertThat(posted.batch().ignoredColumns()).containsExactly("extra");
    }

    /** Python's writers cut zlib's two-byte header, but only one byte of its four-byte trailer. */
    @Test
    void readsADeflatedBlockWithBytesLeftOver() throws IOException {
        ByteArrayOutputStream zlib = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(zlib)) {
            out.write(longs(7, 0));
        }
        byte[] data = Arrays.copyOfRange(zlib.toByteArray(), 2, zlib.size() - 1);
        byte[] block = join(longs(1, data.length), data, new byte[16]);
        assertThat(PEOPLE.post(AVRO, join(file(PERSON, "deflate", 1, List.of()), block, block))
                        .rows())
                .containsExactly(row(7, null), row(7, null));
    }

    @Test
    void readsArraysInBlocksWithAndWithoutTheirSizes() throws IOException {
        byte[] file = raw("{'type':'array','items':'int'}", 1, -2, 2, 5, 6, 1, 7, 0);
        assertThat(TestTable.of("v INT[]").post(AVRO, file).rows()).containsExactly(row(List.of(5, 6, 7)));
    }

    @Test
    void namesTheRowAndColumnOfAValueThatDoesNotFit() throws IOException {
        assertThat(TestTable.of("v INT").refusal(AVRO, raw("'long'", 2, 1, 1L << 40)))
                .startsWith("INVALID_ROW: Row 2, column \"v\": found \"1099511627776\"");
        assertThat(TestTable.of("v STRING").refusal(AVRO, raw("'string'", 1, 2, 64)))
                .contains("found \"0x8001\", expected UTF-8 text");
        assertThat(ANY.refusal(AVRO, raw("{'type':'map','values':'int'}", 1, 2, 0, 1, 0, 2, 0)))
                .contains("each key once");
    }

    @Test
    void refusesABlockWhoseCountIsWrong() throws IOException {
        assertThat(ANY.refusal(AVRO, raw("'int'", 1, 5, 6))).contains("cut off or damaged");
        assertThat(ANY.refusal(AVRO, raw("'int'", 3, 5, 6))).contains("cut off or damaged", "Row 3");
        assertThat(ANY.refusal(AVRO, raw("'int'", -1, 5))).contains("cut off or damaged");
        assertThat(ANY.refusal(AVRO, raw("'null'", Long.MAX_VALUE))).contains("holds no data");
    }

    @Test
    void refusesFalseLengths() throws IOException {
        assertThat(ANY.refusal(AVRO, raw("'string'", 1, 1L << 40))).startsWith("TOO_LARGE: Row 1");
        assertThat(ANY.refusal(AVRO, raw("'bytes'", 1, Integer.MAX_VALUE - 9))).startsWith("TOO_LARGE: Row 1");
        assertThat(ANY.refusal(AVRO, raw("'string'", 1, -5))).contains("cut off or damaged");
        assertThat(ANY.refusal(AVRO, raw("'string'", 1, 1 << 24))).contains("cut off or damaged");
        assertThat(ANY.refusal(AVRO, raw("{'type':'array','items':'null'}", 1, 1L << 50)))
                .contains("TOO_LARGE", "1,000,000 items");
        assertThat(ANY.refusal(AVRO, join("Obj\1".getBytes(UTF_8), longs(1, 1L << 31))))
                .startsWith("TOO_LARGE: The header");
        assertThat(PEOPLE.refusal(AVRO, join(file(PERSON, "null", 1, List.of()), longs(1, Long.MAX_VALUE))))
                .contains("cut off or damaged");
        assertThat(PEOPLE.refusal(AVRO, join(file(PERSON, "snappy", 1, List.of()), longs(1, 1L << 31))))
                .startsWith("TOO_LARGE: A Snappy block");
    }

    @Test
    void boundsNestingAndColumns() throws IOException {
        long[] chain = new long[100];
        Arrays.fill(chain, 0, 99, 1);
        assertThat(ANY.post(AVRO, raw("['null','R']", 1, chain)).rows())
                .containsExactly(row("{\"v\":".repeat(99) + "null" + "}".repeat(99)));
        chain[99] = 1;
        assertThat(ANY.refusal(AVRO, raw("['null','R']", 1, chain))).contains("TOO_LARGE", "100 levels");

        Schema wide = record(IntStream.rangeClosed(0, 10_000)
                .mapToObj(at -> "'name':'c" + at + "','type':'int'")
                .toArray(String[]::new));
        assertThat(ANY.refusal(AVRO, file(wide, "null", 1, List.of()))).contains("TOO_LARGE", "10,000 columns");
    }

    @Test
    void namesWhatIsNotAFileOfTheTablesRecords() throws IOException {
        assertThat(PEOPLE.refusal(AVRO, "id,name\n1,a\n".getBytes(UTF_8))).contains("not an Avro container");
        byte[] xz = join("Obj\1\2\24avro.codec\4xz\0".getBytes(UTF_8), new byte[16]);
        assertThat(PEOPLE.refusal(AVRO, xz)).contains("\"xz\"", "zstandard");
        assertThat(PEOPLE.refusal(AVRO, file(Schema.create(Schema.Type.INT), "null", 1, List.of())))
                .contains("values of the type int");
        assertThat(PEOPLE.refusal(AVRO, raw("'int'", 1, 5))).contains("No name in the body is a column");
    }

    @Test
    void aBrokenConnectionIsNotBlamedOnTheFile(@TempDir Path scratch) throws IOException {
        IOException reset = new IOException("Connection reset");
        InputStream body = new SequenceInputStream(
                new ByteArrayInputStream(file(PERSON, "deflate", 2, people(4))), new BrokenInputStream(reset));
        assertThatThrownBy(() -> Stager.stage(body, AVRO, PEOPLE.schema(), PEOPLE.config(), scratch))
                .isSameAs(reset);
    }

    @Test
    void isNotAnExportFormat() {
        assertThatThrownBy(() -> PEOPLE.export(RowFormat.AVRO, List.of())).hasMessageContaining("not exported");
    }

    private static List<List<Object>> people(int count) {
        return IntStream.range(0, count)
                .mapToObj(id -> row(id, id % 3 == 2 ? null : "name " + id))
                .toList();
    }

    private static Schema record(String... fields) {
        String list = Arrays.stream(fields).collect(Collectors.joining("},{", "[{", "}]"));
        return new Schema.Parser().parse(("{'type':'record','name':'R','fields':" + list + "}").replace('\'', '"'));
    }

    private static GenericRecord fill(Schema schema, List<Object> values) {
        GenericRecord record = new GenericData.Record(schema);
        IntStream.range(0, values.size()).forEach(at -> record.put(at, values.get(at)));
        return record;
    }

    /** As Avro's own writer makes it. */
    private static byte[] file(Schema schema, String codec, int rowsPerBlock, List<List<Object>> rows)
            throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec)).create(schema, out, new byte[16]);
            for (int at = 0; at < rows.size(); at++) {
                writer.append(fill(schema, rows.get(at)));
                if ((at + 1) % rowsPerBlock == 0) {
                    writer.sync();
                }
            }
        }
        return out.toByteArray();
    }

    /** A file of records with the one field "v", whose only block holds these numbers. */
    private static byte[] raw(String type, long rows, long... numbers) throws IOException {
        byte[] block = longs(numbers);
        byte[] header = file(record("'name':'v','type':" + type), "null", 1, List.of());
        return join(header, longs(rows, block.length), block, new byte[16]);
    }

    private static byte[] longs(long... numbers) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(out, null);
        for (long number : numbers) {
            encoder.writeLong(number);
        }
        return out.toByteArray();
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
