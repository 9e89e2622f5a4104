package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.table.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest extends Workbench {
    @Test
    void withoutAComparisonTheLaterFileAndRowWinWithinEachFolder() throws Exception {
        write("p=1/b.parquet", "FROM (VALUES (1, 'b0'), (1, 'b1')) t(id, note)");
        write("p=1/a.parquet", "FROM (VALUES (1, 'a0'), (2, 'a1')) t(id, note)");
        write("p=2/a.parquet", "FROM (VALUES (1, 'other')) t(id, note)");

        compact(settings("id"));
        assertThat(query(output())).containsExactly("2|a1|1", "1|b1|1", "1|other|2");

        out = home.resolve("by partition");
        compact(highest("p", "p"));
        assertThat(query(output())).containsExactly("1|b1|1", "1|other|2");
    }

    @Test
    void nullKeysAreEqualAndANullOrMissingComparisonLoses() throws Exception {
        write(
                "a.parquet",
                "FROM (VALUES (NULL, -5, 'wins'), (NULL, NULL, 'x'), ('', NULL, 'x'), ('k', -9, 'wins')) t(id, v, note)");
        write("b.parquet", "FROM (VALUES ('', 'wins'), ('k', 'x')) t(id, note)");

        compact(highest("v", "id"));

        assertThat(query(output())).containsExactly("null|-5|wins", "k|-9|wins", "|null|wins");
    }

    @Test
    void keysAreComparedExactlyAcrossWidenedTypes() throws Exception {
        write(
                "a.parquet",
                "FROM (VALUES (-1, 0.5::FLOAT, 'x'), (7, 0.1::FLOAT, 'float'), (0, '-0.0'::FLOAT, 'x')) t(id, f, note)");
        write(
                "b.parquet",
                "FROM (VALUES (-1, 0.5::DOUBLE, 'b'), (7, 0.1::DOUBLE, 'double'), (0, 0, 'zero'), (4294967295, 0.5, 'c'),"
                        + " (9007199254740992, 1, 'd'), (9007199254740993, 1, 'e')) t(id, f, note)");

        compact(settings("id", "f"));

        assertThat(query("SELECT note " + output())).containsExactly("float", "b", "double", "zero", "c", "d", "e");
    }

    @Test
    void thePartsOfAKeyDoNotRunTogether() throws Exception {
        write(
                "a.parquet",
                "SELECT a, {'b': b} AS s FROM (VALUES ('x' || chr(1), 'y'), ('x', chr(1) || 'y'), ('x', NULL), (NULL, 'x'), (NULL, 'x')) t(a, b)");

        assertThat(compact(settings("a", "s.b")).totals().rows()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hash(i)",
                "(hash(i) >> 32)::UINTEGER",
                "(hash(i) % 9)::INT - 7",
                "CASE WHEN i % 401 = 0 THEN 'NaN'::DOUBLE ELSE (hash(i) % 1000)::INT - 990.5 END",
                "(((hash(i) % 70000)::INT - 66000) / 100)::DECIMAL(30, 2)",
                "repeat(chr((100 + hash(i) % 300)::INT), (hash(i, 2) % 9)::INT)",
                "TIMESTAMP '1969-12-01' + to_hours((hash(i) % 900)::INT)"
            })
    void comparisonValuesSortAsInSql(String value) throws Exception {
        write("a.parquet", "SELECT i % 300 AS id, " + value + " AS v, i FROM range(3000) t(i)");

        compact(highest("v", "id"));

        assertOutputIs(input() + " QUALIFY row_number() OVER (PARTITION BY id ORDER BY v DESC, i DESC) = 1");
    }

    @Test
    void keysThatOutgrowTheirMemoryGiveTheSameRows() throws Exception {
        for (int file = 0; file < 2; file++) {
            write(
                    file + ".parquet",
                    "SELECT 'key ' || hash(i) % 9000 AS id, i % 5 AS v, i FROM range(" + file + ", 30000, 2) t(i)",
                    "ROW_GROUP_SIZE 4096");
        }
        Compactor compactor = new Compactor(new Resources(1, 20_000));
        List<Double> progress = new ArrayList<>();

        compactor.run(compactor.plan(highest("v", "id")), progress::add);

        assertOutputIs(
                input() + " QUALIFY row_number() OVER (PARTITION BY id ORDER BY v DESC, i % 2 DESC, i DESC) = 1");
        assertThat(progress)
                .isSorted()
                .endsWith(1.0)
                .as("a step for each pass over a file")
                .hasSizeGreaterThan(50);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "id; i % 3; 4; 64000000",
                "id; repeat('v', (hash(i) % 5)::INT * 9); 3; 300000",
                "part,id; nullif(i % 3, 0) - 1; 2; 600000"
            })
    void threadsAndSharesGiveTheRowsOfSqlInTheirOrder(String key, String value, int threads, long keyBytes)
            throws Exception {
        String rows = "SELECT nullif(hash(i) % 20000, 7)::VARCHAR AS id, i % 2 AS part, " + value + " AS v, i FROM ";
        write("a.parquet", rows + "range(50000) t(i)");
        write("b.parquet", rows + "range(0) t(i)");
        write("c.parquet", rows + "range(50000, 70000) t(i)", "ROW_GROUP_SIZE 4096");
        Compactor compactor = new Compactor(new Resources(threads, keyBytes));

        compactor.run(compactor.plan(highest("v", key.split(","))), fraction -> {});

        assertThat(query("SELECT list(i) " + output()))
                .isEqualTo(
                        query("SELECT list(i ORDER BY i) FROM (" + input() + " QUALIFY row_number() OVER (PARTITION BY "
                                + key + " ORDER BY v DESC NULLS LAST, i DESC) = 1)"));
    }

    @Test
    void aNullLosesToTheLowestNumber() throws Exception {
        write("a.parquet", "FROM (VALUES (0, (-9223372036854775808)::BIGINT), (0, NULL), (NULL, 1)) t(id, v)");

        compact(highest("v", "id"));

        assertThat(query(output())).containsExactly("0|-9223372036854775808", "null|1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"FLOAT", "DOUBLE"})
    void aLoneFloatingPointKeyHasOneZeroAndOneNaN(String type) throws Exception {
        write("a.parquet", "SELECT unnest(['0.0', '-0.0', 'NaN', '-NaN', '1'])::" + type + " AS id");

        assertThat(compact(settings("id")).totals().rows()).isEqualTo(3);
    }

    @Test
    void aKeyMustBeASingleValueOfEveryFile() throws Exception {
        write("a.parquet", "SELECT 1 AS id, [1] AS tags, INTERVAL 1 DAY AS span");
        write("b.parquet", "SELECT 1 AS other");

        assertRefused(settings("ID"), ErrorCode.INVALID_REQUEST, "column ID", "id, span, other");
        assertRefused(settings("tags"), ErrorCode.INVALID_REQUEST, "tags is a list");
        assertRefused(highest("span", "id"), ErrorCode.INVALID_REQUEST, "no order", "span");
        assertRefused(settings("id"), ErrorCode.UNSUPPORTED_FORMAT, "b.parquet has no column id");
        assertThatThrownBy(() -> highest("id")).hasMessageContaining("Add --key");
    }
}
