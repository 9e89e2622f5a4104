package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.CSV;
import static io.winnow.ingest.RowFormat.JSONL;
import static io.winnow.ingest.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.config.ReadOptions;
import io.winnow.table.value.Values;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case is a column's type, its values with & between them, and options. It runs as CSV and as JSON strings. */
class SpellingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DOUBLE      | 1,234.5&1,234,567&12,34,567.5 |                    | 1234.5&1234567.0&1234567.5
            DOUBLE      | 1.234,5&0,123&1,5E3&1234,567  |                    | 1234.5&0.123&1500.0&1234.567
            DOUBLE      | 1 234&1'234.5&(7)&7-&−7&+7    |                    | 1234.0&1234.5&-7.0&-7.0&-7.0&7.0
            DOUBLE      | 1,234&2.5                     |                    | 1234.0&2.5
            DOUBLE      | 1,234&2,5                     |                    | 1.234&2.5
            DOUBLE      | 1.234&2,5                     |                    | 1234.0&2.5
            DOUBLE      | 1.234&5.678                   |                    | 1.234&5.678
            DOUBLE      | 1.234&12.500&999.000          |                    | 1.234&12.5&999.0
            DOUBLE      | 999&12.500&0.25               |                    | 999.0&12.5&0.25
            LONG        | 1.5e12&1E+12                  |                    | 1500000000000&1000000000000
            DOUBLE      | 1,234                         | decimalMark=comma  | 1.234
            INT         | 1,234                         | decimalMark=point  | 1234
            LONG        | 25.000&1.000.000              |                    | 25000&1000000
            BIG_DECIMAL | 12.345.678.901.234.567,8      |                    | 12345678901234567.80
            BOOLEAN     | Yes&n&T&off&1.0&VRAI          |                    | true&false&true&false&true&true
            TIMESTAMP   | 03/04/2024&25/04/2024         |                    | 2024-04-03T00:00:00Z&2024-04-25T00:00:00Z
            TIMESTAMP   | 4/25/2024&3/4/2024 1:05 PM    |                    | 2024-04-25T00:00:00Z&2024-03-04T13:05:00Z
            TIMESTAMP   | 04.04.2024 12:00:01,5 am      |                    | 2024-04-04T00:00:01.500Z
            TIMESTAMP   | March 4th, 2024&4-Mar-69      |                    | 2024-03-04T00:00:00Z&2069-03-04T00:00:00Z
            TIMESTAMP   | Mon, 04 Mar 2024 09:30:00 GMT |                    | 2024-03-04T09:30:00Z
            TIMESTAMP   | 2024-03-04 09:30:00 UTC       |                    | 2024-03-04T09:30:00Z
            TIMESTAMP   | 2024/3/4 9:30 GMT+5:30        |                    | 2024-03-04T04:00:00Z
            TIMESTAMP   | 03/04/24&2024-01-31           | dateOrder=ymd      | 2003-04-24T00:00:00Z&2024-01-31T00:00:00Z
            TIMESTAMP   | 03/04/2024                    | dateOrder=MDY      | 2024-03-04T00:00:00Z
            TIMESTAMP   | 03042024&2024-01-31           | dateFormat=ddMMyyyy | 2024-04-03T00:00:00Z&2024-01-31T00:00:00Z
            TIMESTAMP   | 45322.3958333333              | dateFormat=excel   | 2024-01-31T09:30:00Z
            TIMESTAMP   | 1706693400.25                 | dateFormat=epochSeconds | 2024-01-31T09:30:00.250Z
            TIMESTAMP   | 1706693400000001999           | dateFormat=epochNanos   | 2024-01-31T09:30:00.000001Z
            TIMESTAMP   | 45322                         | dateFormat=epochMillis  | 1970-01-01T00:00:45.322Z
            TIMESTAMP   | 1706693400000&5               |                    | 2024-01-31T09:30:00Z&1970-01-01T00:00:00.005Z
            TIMESTAMP   | 2024-07-01 12:00&2024-07-01T12:00Z | timeZone=Europe/Berlin | 2024-07-01T10:00:00Z&2024-07-01T12:00:00Z
            """)
    void readsAUsualSpelling(String type, String values, String option, String expected) {
        assertReads(TestTable.of("v " + type), values, option, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DOUBLE    | 7&1,234                 |                   | "1,234" could be 1.234 or 1234, and no value near it shows the decimal mark. Set decimalMark=point or decimalMark=comma.
            DOUBLE    | 1.234&1,234             |                   | "1,234" could be
            INT       | 25.000                  |                   | "25.000" could be 25000 or 25.000
            DOUBLE    | 1.5&2,5&1,234           |                   | the decimal mark changes at "2,5"
            DOUBLE    | 1.5&1,234&2,5           |                   | "2,5" has another decimal mark than the values before it, so "1,234" is ambiguous
            DOUBLE    | 1.5                     | decimalMark=comma | expected a number that fits decimalMark=comma
            INT       | 1,234&1.000.000         |                   | found "1,234", expected a whole number
            TIMESTAMP | 03/04/2024&2024-04-25   |                   | "03/04/2024" could be 2024-04-03 or 2024-03-04, and no value near it shows the order of day and month. Set dateOrder=DMY
            TIMESTAMP | 25/04/24                |                   | could be 2024-04-25 or 2025-04-24
            TIMESTAMP | 25/04/2024&03/04/2024&04/25/2024 |          | has another order of day and month
            TIMESTAMP | 04/25/2024              | dateOrder=DMY     | a date that fits dateOrder=DMY
            TIMESTAMP | 04/25/2024              | dateFormat=dd/MM/yyyy | a date that fits dateFormat=dd/MM/yyyy
            TIMESTAMP | 03/04/24                | dateFormat=dd/MM/yyyy | a date that fits dateFormat=dd/MM/yyyy
            TIMESTAMP | 30/02/2024              |                   | expected a timestamp
            TIMESTAMP | 4 Mar 2024 13:00 PM     |                   | expected a timestamp
            TIMESTAMP | 2024-03-04 09:30 CST    |                   | expected a timestamp
            TIMESTAMP | 2024-03-31 02:30        | timeZone=Europe/Berlin | a time that exists in Europe/Berlin
            TIMESTAMP | 45322                   |                   | serial date or epoch milliseconds. Set dateFormat=excel or
            TIMESTAMP | 20240131                |                   | dateFormat=yyyyMMdd or
            TIMESTAMP | 1706693400              |                   | dateFormat=epochSeconds
            TIMESTAMP | 1706693400000000        |                   | dateFormat=epochMicros
            TIMESTAMP | 1706693400.25           |                   | dateFormat=epochSeconds
            TIMESTAMP | 202401310930            |                   | dateFormat=yyyyMMddHHmm or
            TIMESTAMP | 1706693400000           | dateFormat=epochSeconds | likely in another unit
            TIMESTAMP | 1706693400000           | dateFormat=epochMicros  | would be 1970-01-20
            TIMESTAMP | 202401                  |                   | dateFormat=yyyyMM or
            TIMESTAMP | 1.70669E+12             |                   | how a spreadsheet shortens a long number
            LONG      | 1,23457E+15             |                   | how a spreadsheet shortens a long number
            DOUBLE    | 1.234&12.500&999        |                   | "1.234" could be 1234 or 1.234
            DOUBLE    | 999&12.500              |                   | "12.500" could be 12500 or 12.500
            BOOLEAN   | maybe                   |                   | expected true, false, yes, no, 1 or 0
            DOUBLE[]  | 100,200                 |                   | could be one number or a list
            """)
    void namesWhatSettlesAnAmbiguity(String type, String values, String option, String message) {
        for (RowFormat format : List.of(CSV, JSONL)) {
            assertThat(TestTable.of("v " + type).refusal(format, body(format, values), options(option)))
                    .startsWith("INVALID_ROW")
                    .contains(message);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            STRING ¦ SIMPLE_DATE_FORMAT|yyyy-MM-dd            ¦ 03/04/2024&25/04/2024&2024-01-31 ¦ 2024-04-03&2024-04-25&2024-01-31
            STRING ¦ SIMPLE_DATE_FORMAT|yyyy-MM-dd            ¦ 12-25-24                         ¦ 2024-12-25
            INT    ¦ SIMPLE_DATE_FORMAT|yyyyMMdd|Asia/Tokyo   ¦ 2024-01-31&20240201              ¦ 20240131&20240201
            STRING ¦ SIMPLE_DATE_FORMAT|MM/dd/yyyy            ¦ 03/04/2024&2024-01-31            ¦ 03/04/2024&01/31/2024
            LONG   ¦ EPOCH|DAYS                               ¦ 3 Jan 1970&7                     ¦ 2&7
            """)
    void writesADateAsTheFormatOfItsFieldDoes(String type, String format, String values, String expected) {
        assertReads(TestTable.of("v " + type).withTime("v", format), values, null, expected);
    }

    @Test
    void refusesADateThatTheFormatOfItsFieldWouldChange() {
        TestTable table = TestTable.of("v STRING");
        assertThat(table.withTime("v", "SIMPLE_DATE_FORMAT|MM/dd/yyyy").refusal(CSV, "v\n03/04/2024\n25/04/2024"))
                .contains("Line 3", "written as MM/dd/yyyy");
        assertThat(table.withTime("v", "SIMPLE_DATE_FORMAT|yyyy-MM-dd").refusal(CSV, "v\n25/04/2024 09:30"))
                .contains("written as yyyy-MM-dd");
    }

    @Test
    void doubtsAPointOnlyBetweenSemicolons() {
        TestTable table = TestTable.of("a DOUBLE", "b DOUBLE[]");
        assertThat(table.rows(CSV, "a\tb\n1.234\t2.345;1")).containsExactly(row(1.234, row(2.345, 1.0)));
        assertThat(table.refusal(CSV, "a;b\n1.234;1")).contains("decimalMark=point");
        assertThat(table.rows(CSV, "a;b\n1.234;0.5")).containsExactly(row(1.234, row(0.5)));
    }

    @Test
    void aJsonNumberIsInNoLocalSpelling() {
        TestTable table = TestTable.of("a DOUBLE", "t TIMESTAMP");
        assertThat(table.rows(JSONL, "{\"a\":1.234,\"t\":5}", "decimalMark=comma"))
                .containsExactly(row(1.234, Instant.ofEpochMilli(5)));
        assertThat(table.rows(JSONL, "{\"t\":60}", "dateFormat=epochSeconds"))
                .containsExactly(row(null, Instant.ofEpochSecond(60)));
    }

    @ParameterizedTest
    @CsvSource({
        "1706693400, epochSeconds, 2024-01-31T09:30:00Z",
        "1.7066934E9, epochSeconds, 2024-01-31T09:30:00Z",
        "1706693400000000, epochMicros, 2024-01-31T09:30:00Z",
        "45322, excel, 2024-01-31T00:00:00Z",
        "20240131, yyyyMMdd, 2024-01-31T00:00:00Z"
    })
    void aTypedNumberThatIsLikelyNoMillisecondsNeedsItsUnit(String number, String unit, Instant time)
            throws IOException {
        TestTable table = TestTable.of("t TIMESTAMP");
        String json = "{\"t\":" + number + "}";
        assertThat(table.refusal(JSONL, json)).contains("dateFormat=" + unit + " or dateFormat=epochMillis");
        assertThat(table.rows(JSONL, json, "dateFormat=" + unit)).containsExactly(row(time));

        TestTable source = TestTable.of(number.contains(".") ? "t DOUBLE" : "t LONG");
        byte[] parquet = source.export(RowFormat.PARQUET, source.rows(JSONL, json));
        assertThat(table.refusal(RowFormat.PARQUET.contentType(), parquet)).contains("dateFormat=" + unit);
    }

    @Test
    void anOptionThatContradictsTheFormatOfAFieldIsNotPassedOver() {
        TestTable table = TestTable.of("v STRING").withTime("v", "SIMPLE_DATE_FORMAT|MM/dd/yyyy|Asia/Tokyo");
        for (String option : List.of("dateOrder=DMY", "dateFormat=dd/MM/yyyy")) {
            assertThat(table.refusal(CSV, "v\n03/04/2024", option)).contains("and another under " + option);
        }
        for (String option : List.of("dateOrder=MDY", "dateFormat=MM/dd/yyyy", "dateFormat=epochSeconds")) {
            assertThat(table.rows(CSV, "v\n03/04/2024", option)).containsExactly(row("03/04/2024"));
        }
    }

    @Test
    void aRowThatWaitedKeepsItsPlaceAndItsLine() {
        TestTable table = TestTable.of("id INT", "v DOUBLE").withRules("id", null, null, true);
        assertThat(table.rows(CSV, "id;v\n1;1,234\n2;7\n3;0,5\n4;2,345"))
                .containsExactly(row(1, 1.234), row(2, 7.0), row(3, 0.5), row(4, 2.345));
        assertThat(table.refusal(CSV, "id;v\n1;1,234\n;7\n3;0,5")).contains("Line 3, column \"id\"");
        assertThat(table.refusal(CSV, "id;v\n1;1,234\n2;7\n")).contains("Line 2, column \"v\"");
    }

    @Test
    void looksOnlySoFarAheadAndTakesNothingBack() {
        TestTable table = TestTable.of("v DOUBLE", "note STRING");
        String filler = ("1," + "x".repeat(1 << 20) + "\n").repeat(9);
        assertThat(table.refusal(CSV, "v,note\n\"1,234\",\n" + filler + "0.5,")).contains("Line 2,", "could be");
        assertThat(table.refusal(CSV, "v,note\n1.234,\n" + filler + "\"0,5\","))
                .contains("Line 12,", "so \"1.234\" is ambiguous");
    }

    @Test
    void namesAnOptionAsItsRouteSpellsIt() {
        RowInput input = new RowInput(
                TestTable.input(CSV, "v\n03/04/2024").content(),
                "text/csv",
                ReadOptions.parse(Map.of(), "recordReader.prop."),
                Map.of());
        assertThat(TestTable.of("v TIMESTAMP").refusal(input)).contains("Set recordReader.prop.dateOrder=DMY");
    }

    private static void assertReads(TestTable table, String values, String option, String expected) {
        for (RowFormat format : List.of(CSV, JSONL)) {
            assertThat(table.rows(format, body(format, values), options(option)))
                    .extracting(row -> Values.toText(row.get(0)))
                    .as("%s", format)
                    .containsExactly(expected.split("&"));
        }
    }

    private static String body(RowFormat format, String values) {
        return Arrays.stream(values.split("&"))
                .map(value -> format == CSV ? '"' + value + '"' : "{\"v\":\"" + value + "\"}")
                .collect(Collectors.joining("\n", format == CSV ? "v\n" : "", ""));
    }

    private static String[] options(String option) {
        return option == null ? new String[0] : new String[] {option};
    }
}
