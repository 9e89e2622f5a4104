package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.CSV;
import static io.winnow.ingest.RowFormat.JSON;
import static io.winnow.ingest.RowFormat.JSONL;
import static io.winnow.ingest.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Bytes;
import org.junit.jupiter.api.Test;

class RowRulesTest {
    private final TestTable table = TestTable.of("id INT", "name STRING");

    @Test
    void putsTheDefaultInPlaceOfNullOnly() {
        TestTable defaults = TestTable.of("id INT", "name STRING", "tags STRING[]")
                .withRules("name", "none", null, true)
                .withRules("tags", "misc", null, false);
        assertThat(defaults.rows(JSONL, "{\"id\":1} {\"name\":\"\",\"tags\":[]} {\"name\":null}"))
                .containsExactly(row(1, "none", row("misc")), row(null, "", row()), row(null, "none", row("misc")));
    }

    @Test
    void refusesNullInANotNullColumn() {
        assertThat(table.withRules("name", null, null, true).refusal(CSV, "id,name\n1,a\n2,\n"))
                .isEqualTo(
                        "INVALID_ROW: Line 3, column \"name\": the value is null or missing, but the schema marks it notNull.");
    }

    @Test
    void cutsAtWholeCodePoints() {
        TestTable cutting = TestTable.of("name STRING", "tags STRING[]", "raw BYTES")
                .withRules("name", null, 2, false)
                .withRules("tags", null, 1, false)
                .withRules("raw", null, 2, false);
        assertThat(cutting.rows(CSV, "name,tags,raw\na😀b,😀😀;x,010203\n😀😀,[null],01\n"))
                .containsExactly(
                        row("a😀", row("😀", "x"), Bytes.fromHex("0102")),
                        row("😀😀", row((Object) null), Bytes.fromHex("01")));
    }

    @Test
    void neverCutsJson() {
        assertThat(TestTable.of("doc JSON").withRules("doc", null, 4, false).refusal(JSON, "{\"doc\":[1,2]}"))
                .contains("at most 4 characters");
    }

    @Test
    void upsertsNeedAKeyAndAComparableValue() {
        TestTable upsert =
                TestTable.of("id INT", "score DOUBLE", "other DOUBLE").withUpsert("id", "score");
        assertThat(upsert.refusal(CSV, "score\n1\n")).contains("Line 2, column \"id\"", "primary key");
        assertThat(upsert.refusal(CSV, "id,score\n1,\n")).contains("column \"score\"", "comparison column");
        assertThat(upsert.refusal(CSV, "id,score\n1,NaN\n")).contains("column \"score\": found \"NaN\"");
        assertThat(upsert.rows(CSV, "id,score,other\n1,Infinity,NaN\n"))
                .containsExactly(row(1, Double.POSITIVE_INFINITY, Double.NaN));
    }

    @Test
    void checksTimesAgainstTheirFormat() {
        TestTable days = table.withTime("name", "SIMPLE_DATE_FORMAT|yyyy-MM-dd");
        assertThat(days.rows(CSV, "id,name\n1,2024-02-29\n2,\n")).containsExactly(row(1, "2024-02-29"), row(2, null));
        assertThat(days.refusal(CSV, "id,name\n1,2023-02-29\n"))
                .contains("INVALID_ROW: Line 2, column \"name\": found \"2023-02-29\"", "yyyy-MM-dd");
    }

    @Test
    void namesTheValueThatCannotBePartitioned() {
        assertThat(table.withModulo("name", 2).refusal(CSV, "name\n1\nabc\n"))
                .contains("INVALID_ROW: Line 3, column \"name\": found \"abc\"", "Modulo");
    }
}
