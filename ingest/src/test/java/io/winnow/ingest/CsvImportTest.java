package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.CSV;
import static io.winnow.ingest.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvImportTest {
    private final TestTable table = TestTable.of("id INT", "name STRING");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n1,Zoë\n2,Bo\n",
                "id,name\n1,Zoë\n2,Bo",
                "\uFEFFid,name\r\n1,Zoë\r\n2,Bo\r\n",
                "id,name\r1,Zoë\r2,Bo\r",
                "\nid,name\n\n1,Zoë\n  \n2,Bo\n\n\n",
                ",\nid,name\n1,Zoë\n,\n2,Bo\n,\n",
                "\uFEFF\"id\",\"name\"\n\"1\",\"Zoë\"\n\"2\",\"Bo\"",
                "name,id\nZoë,1\nBo,2\n",
                " ID ,Name\u00a0\n 1 ,Zoë\n2.0,Bo\n",
                ",id,name,,\n0,1,Zoë,,\n1,2,Bo,,\n"
            })
    void readsTheUsualWaysToSaveOneFile(String body) {
        assertThat(table.rows(CSV, body)).containsExactly(row(1, "Zoë"), row(2, "Bo"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n\n", "\uFEFF", "id,name", "id,name\r\n"})
    void stagesNothingWithoutRows(String body) {
        assertThat(table.post(CSV, body).batch()).isEqualTo(new StagedBatch(List.of(), 0, 0, List.of()));
    }

    @Test
    void tellsNullFromEmptyText() {
        assertThat(table.rows(CSV, "id,name\n1,\n2,\"\"\n\"\",null\n3,"))
                .containsExactly(row(1, null), row(2, ""), row(null, "null"), row(3, null));
    }

    @Test
    void keepsWhatIsInsideQuotes() {
        assertThat(table.rows(CSV, "id,name\n1,\" a,\"\"b\"\"\r\n\nc\\\"\n"))
                .containsExactly(row(1, " a,\"b\"\r\n\nc\\"));
    }

    @Test
    void readsListsInBothForms() {
        assertThat(TestTable.of("tags STRING[]", "sizes INT[]")
                        .rows(CSV, "tags,sizes\na;b,1; 2;\n\"[\"\"a;b\"\",null]\",[]\n,7\n"))
                .containsExactly(row(row("a", "b"), row(1, 2, null)), row(row("a;b", null), row()), row(null, row(7)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"['a']", "[a]", "[1] [2]"})
    void refusesBracketsThatAreNotJson(String cell) {
        assertThat(TestTable.of("tags STRING[]").refusal(CSV, "tags\n" + cell))
                .startsWith("INVALID_ROW: Line 2, column \"tags\"")
                .contains("a JSON array");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void countsLinesThroughBlanksAndQuotedBreaks(String lineEnd) {
        assertThat(table.refusal(CSV, "id,name\n\n1,\"a\nb\"\nx7,\"c\nd\"".replace("\n", lineEnd)))
                .isEqualTo("INVALID_ROW: Line 5, column \"id\": found \"x7\", expected a whole number from"
                        + " -2147483648 to 2147483647.");
    }

    @Test
    void shortensALongValue() {
        assertThat(table.refusal(CSV, "id\n" + "😀".repeat(5_000))).contains('"' + "😀".repeat(60) + "...\"");
    }

    @Test
    void refusesRowsOfAnotherWidth() {
        assertThat(table.refusal(CSV, "id,name\n1,Smith, Jo\n"))
                .startsWith("INVALID_ROW: Line 2 has 3 cells, but the header has 2");
        assertThat(table.refusal(CSV, "id,name\n1,a\n2\n")).contains("Line 3 has 1 cell,", "before column \"name\"");
    }

    @Test
    void refusesBrokenQuotes() {
        assertThat(table.refusal(CSV, "id,name\n1,\"a\n2,b\n"))
                .startsWith("INVALID_FILE: Line 2: a quoted cell is never closed");
        assertThat(table.refusal(CSV, "id,name\n1,\"a\\\"b\"\n")).contains("Line 2", "as two quotes");
    }

    @Test
    void namesTheLikelyCauseWhenNoColumnMatches() {
        assertThat(table.refusal(CSV, "key;label\n1;a\n"))
                .startsWith("INVALID_FILE")
                .contains("The body has \"key\", \"label\"; the table has \"id\", \"name\"");
        assertThat(table.refusal(CSV, "id:name\n1:a\n")).contains("delimiter=:");
        assertThat(table.refusal(CSV, "1,1\n2,b\n")).contains("must be a header row", "header=a,b,c");
        assertThat(table.refusal(CSV, "{\"id\":1}\n")).contains("looks like JSON");
    }

    @Test
    void matchesNamesWrittenAsWords() {
        assertThat(TestTable.of("full_name STRING", "zip_code INT", "id INT")
                        .rows(CSV, "Full Name,ZIP-Code,_id\nBo,7,1\n"))
                .containsExactly(row("Bo", 7, null));
    }

    @Test
    void takesSpacesAroundCellsForLayoutIfTheHeaderHasThem() {
        assertThat(table.rows(CSV, "id, name\n1, Bo\n2, \" Al, Jo\"\n"))
                .containsExactly(row(1, "Bo"), row(2, " Al, Jo"));
        assertThat(table.rows(CSV, "id,name\n1, Bo\n")).containsExactly(row(1, " Bo"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "DOUBLE|12,34.5",
                "DOUBLE|n/a",
                "DOUBLE|#DIV/0!",
                "INT|(7",
                "INT|1,5",
                "INT|1,",
                "TIMESTAMP|31/31/1990"
            })
    void refusesWhatIsNoSpellingOfAValue(String type, String cell) {
        assertThat(TestTable.of("v " + type).refusal(CSV, "v\n\"" + cell + "\"\n"))
                .startsWith("INVALID_ROW: Line 2, column \"v\": found \"" + cell + "\", expected");
    }

    @Test
    void readsEmptyCellsAsARowOnlyWhereNullsHaveNoOtherSpelling() {
        assertThat(table.rows(CSV, "id,name\n,\n\"\",\n")).containsExactly(row(null, null));
        assertThat(TestTable.of("a STRING", "b STRING").rows(CSV, "a,b\n\n,\n")).containsExactly(row(null, null));
    }

    @Test
    void refusesDuplicateNames() {
        assertThat(table.refusal(CSV, "id,name,name\n1,2,3\n")).contains("line 1", "\"name\" appears twice");
        assertThat(table.refusal(CSV, "id,ID\n1,2\n")).contains("\"id\" and \"ID\" name the same column");
    }

    @Test
    void needsExactNamesForColumnsThatDifferOnlyInCase() {
        TestTable twins = TestTable.of("ab INT", "AB INT");
        assertThat(twins.rows(CSV, "AB,ab\n1,2\n")).containsExactly(row(2, 1));
        assertThat(twins.refusal(CSV, "Ab\n1\n")).contains("\"Ab\" could mean any of the columns \"ab\", \"AB\"");
    }

    @Test
    void reportsIgnoredColumnsUpToACap() {
        assertThat(table.post(CSV, ",id,note\n0,1,a\n").batch().ignoredColumns())
                .containsExactly("(unnamed column 1)", "note");
        String extras = IntStream.range(0, 500).mapToObj(n -> ",c" + n).collect(Collectors.joining());
        assertThat(table.post(CSV, "id" + extras).batch().ignoredColumns()).hasSize(100);
    }
}
