package io.winnow.compact;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.compact.RawFile.Page;
import io.winnow.table.error.ErrorCode;
import java.nio.file.Files;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtherWritersTest extends Workbench {
    private static final int JULIAN_1970 = 2_440_588;
    private static final List<SchemaElement> ARROW_LIST = List.of(
            field("xs", OPTIONAL).setNum_children(1).setConverted_type(ConvertedType.LIST),
            field("list", REPEATED).setNum_children(1),
            field("item", REQUIRED).setType(Type.INT32));

    @Test
    void rowsMayRunOverSeveralPages() throws Exception {
        RawFile.write(
                in.resolve("a.parquet"),
                6,
                ARROW_LIST,
                new Page("010", "222", 3, 1, 2, 3),
                new Page("11", "22", 2, 4, 5),
                new Page("1000", "2012", 4, 6, 7),
                new Page("101", "222", 3, 8, 9, 10));
        compact(settings());
        assertThat(query(output())).containsExactly("[1, 2]", "[3, 4, 5, 6]", "null", "[]", "[7, 8]", "[9, 10]");

        write("b.parquet", "SELECT [NULL, 1::BIGINT << 40] AS xs");
        out = home.resolve("widened");
        compact(settings());
        assertThat(query(output()))
                .containsExactly("[1, 2]", "[3, 4, 5, 6]", "null", "[]", "[7, 8]", "[9, 10]", "[NULL, 1099511627776]");
    }

    @ParameterizedTest
    @CsvSource({"1, more rows", "3, fewer rows"})
    void aFooterThatMiscountsAListIsRefused(int rows, String problem) throws Exception {
        RawFile.write(
                in.resolve("a.parquet"), rows, ARROW_LIST, new Page("01", "22", 2, 1, 2), new Page("0", "2", 1, 3));

        assertRefused(settings(), ErrorCode.DAMAGED_STORE, "a.parquet", problem);
    }

    @Test
    void aRequiredColumnStaysSoUntilAFileHasNulls() throws Exception {
        // fastparquet pads its pages with eight bytes.
        RawFile.write(
                in.resolve("a.parquet"),
                3,
                List.of(field("n", REQUIRED).setType(Type.INT32)),
                new Page("", "", 2, 1, 2, 0, 0),
                new Page("", "", 1, 3));
        compact(settings());
        assertThat(query(output())).containsExactly("1", "2", "3");
        assertThat(schemaOf("n")).containsExactly("INT32|REQUIRED");

        write("b.parquet", "SELECT NULL::INT AS n");
        out = home.resolve("optional");
        compact(settings());
        assertThat(query(output())).containsExactly("1", "2", "3", "null");
    }

    @Test
    void aColumnOfTheNullTypeTakesTheTypeOfOtherFiles() throws Exception {
        SchemaElement nulls =
                field("c", OPTIONAL).setType(Type.INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
        RawFile.write(in.resolve("a.parquet"), 2, List.of(nulls), new Page("", "00", 2));
        write("b.parquet", "SELECT ['x'] AS c");

        compact(settings());

        assertThat(query(output())).containsExactly("null", "null", "[x]");
    }

    @Test
    void int96StaysInt96AndSortsByDayFirst() throws Exception {
        for (String folder : List.of("p=1", "p=2")) {
            RawFile.write(
                    Files.createDirectory(in.resolve(folder)).resolve("a.parquet"),
                    3,
                    List.of(field("at", REQUIRED).setType(Type.INT96)),
                    new Page(
                            "",
                            "",
                            3,
                            256_000,
                            0,
                            JULIAN_1970 + 1,
                            255_000,
                            0,
                            JULIAN_1970 + 1,
                            999_000,
                            0,
                            JULIAN_1970));
        }

        compact(highest("at", "p"));

        assertThat(query(output())).containsExactly("1970-01-02 00:00:00.000256|1", "1970-01-02 00:00:00.000256|2");
        assertThat(schemaOf("at")).containsExactly("INT96|REQUIRED", "INT96|REQUIRED");
    }

    private List<String> schemaOf(String column) throws Exception {
        return query("SELECT type, repetition_type FROM parquet_schema('" + out + "/**/*.parquet') WHERE name = '"
                + column + "'");
    }

    private static SchemaElement field(String name, FieldRepetitionType repetition) {
        return new SchemaElement(name).setRepetition_type(repetition);
    }
}
