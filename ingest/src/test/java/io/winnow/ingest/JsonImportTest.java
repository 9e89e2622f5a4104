package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.JSON;
import static io.winnow.ingest.RowFormat.JSONL;
import static io.winnow.ingest.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonImportTest {
    private final TestTable table = TestTable.of("id LONG", "name STRING");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':1,'name':'Zoë'}\n{'id':2}\n",
                "\uFEFF{'id':1,'name':'Zo\\u00eb'}\r\n\r\n{'id':2,'name':null}",
                "[{'id':1,'name':'Zoë'},{'id':2}]",
                "[\n {\n  'name': 'Zoë',\n  'id': '1'\n },\n {\n  'id': 2.0\n }\n]\n",
                "{'ID':1,' name ':'Zoë','extra':{'id':[9]}}\n{'Id':2}"
            })
    void readsLinesAndArraysUnderEitherType(String body) {
        for (RowFormat format : List.of(JSON, JSONL)) {
            assertThat(table.rows(format, json(body))).containsExactly(row(1L, "Zoë"), row(2L, null));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "[]", "[ ]\n"})
    void stagesNothingWithoutRows(String body) {
        assertThat(table.post(JSON, body).batch()).isEqualTo(new StagedBatch(List.of(), 0, 0, List.of()));
    }

    @Test
    void neverRoundsThroughADouble() {
        assertThat(TestTable.of("id LONG", "price BIG_DECIMAL", "code STRING", "doc JSON")
                        .rows(
                                JSON,
                                json("{'id':9007199254740993,'price':12345678901234567890.1,'code':1.50,"
                                        + "'doc':{'a': [1.10, 1e400, null, 'é']}}")))
                .containsExactly(row(
                        9007199254740993L,
                        new BigDecimal("12345678901234567890.10"),
                        "1.50",
                        json("{'a':[1.10,1e400,null,'é']}")));
    }

    @Test
    void readsAStringAsTheTextOfAJsonColumn() {
        TestTable docs = TestTable.of("doc JSON");
        assertThat(docs.rows(JSONL, json("{'doc':'[1, 2]'} {'doc':true}"))).containsExactly(row("[1, 2]"), row("true"));
        assertThat(docs.refusal(JSONL, json("{'doc':'plain'}"))).contains("one valid JSON value");
    }

    @Test
    void readsListsAndBareNonFiniteNumbers() {
        assertThat(TestTable.of("sizes DOUBLE[]").rows(JSONL, json("{'sizes':[NaN,null,'-Infinity']} {'sizes':2}")))
                .containsExactly(row(row(Double.NaN, null, Double.NEGATIVE_INFINITY)), row(row(2.0)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {'id':1.5}              | INVALID_ROW: Line 2, column "id": found "1.5", expected a whole number
            {'id':''}               | INVALID_ROW: Line 2, column "id": found "", expected a whole number
            [{'id':2},{'id':true}]  | INVALID_ROW: Line 2 (row 3), column "id": found "true"
            {'name':['a']}          | a list needs a multi-value or JSON column
            {'name':{'a':1}}        | nested values need a JSON column
            {'name':'\\ud83d'}      | unpaired surrogate
            {'id':1,'id':2}         | the name "id" appears twice
            {'id':1,'x':1,'x':2}    | the name "x" appears twice
            {'id':1,'ID':2}         | "id" and "ID" name the same column
            null                    | INVALID_ROW: Line 2, character 1: expected an object
            [[1,2]]                 | Line 2, character 2: expected an object of column names and values, but found an array
            {'id':1,}               | INVALID_FILE: Line 2, character 9: not valid JSON
            {id:1}                  | INVALID_FILE: Line 2, character 2: not valid JSON
            {'id':+1}               | not valid JSON
            {'id':1]                | not valid JSON
            {'id':None}             | None
            // note                 | Line 2, character 1: not valid JSON. Comments are not allowed.
            [{'id':1},]             | Look for a comma with nothing after it
            {'id':1}}               | Line 2, character 9: not valid JSON
            {'id':1,'name':'a       | ends in the middle
            [{'id':1}               | ends in the middle
            [{'id':1},              | ends in the middle
            """)
    void saysWhereAndWhyARowIsBad(String secondLine, String message) {
        assertThat(table.refusal(JSONL, json("{'id':1}\n" + secondLine))).contains(message);
    }

    @Test
    void pointsBackToALineThatWasCutOff() {
        assertThat(table.refusal(JSONL, json("{'id':1}\n{'id':2\n{'id':3}\n")))
                .contains("Line 3, character 1", "The row starts on line 2");
    }

    @Test
    void refusesANumberAsBytes() {
        assertThat(TestTable.of("raw BYTES").refusal(JSON, json("{'raw':1234}")))
                .contains("a string of hex digits");
    }

    @Test
    void namesTheLikelyCauseWhenNoColumnMatches() {
        String wrapped = json("{'data':[{'id':1}]}");
        assertThat(table.refusal(JSON, wrapped)).startsWith("INVALID_FILE").contains("outer object", "\"data\"");
        assertThat(table.withUpsert("id", "name").refusal(JSON, wrapped)).contains("outer object");
        assertThat(table.refusal(JSON, "id,name\n1,a\n")).contains("send it as text/csv");
    }

    @Test
    void reportsIgnoredColumnsOnce() {
        assertThat(table.post(JSONL, json("{'b':1}\n{'id':1,'a':1,'b':2}"))
                        .batch()
                        .ignoredColumns())
                .containsExactly("b", "a");
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
