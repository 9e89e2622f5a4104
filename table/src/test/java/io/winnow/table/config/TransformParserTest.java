package io.winnow.table.config;

import static io.winnow.table.config.Configs.ORDERS;
import static io.winnow.table.config.Configs.assertRefused;
import static io.winnow.table.config.Configs.ordersWith;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.table.config.RowTransforms.Step;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.json.Json;
import io.winnow.table.transform.Expression;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransformParserTest {
    /** Each is a column, or "filter", then " <- " and an expression. */
    private static Parsed<TableConfig> table(Schema schema, String... transforms) {
        ObjectNode json = (ObjectNode) Configs.json("{tableName:'orders',tableType:'OFFLINE'}");
        for (String transform : transforms) {
            String[] parts = transform.split(" <- ", 2);
            if (parts[0].equals("filter")) {
                json.withObject("/ingestionConfig/filterConfig").put("filterFunction", parts[1]);
            } else {
                json.withArray("/ingestionConfig/transformConfigs")
                        .addObject()
                        .put("columnName", parts[0])
                        .put("transformFunction", parts[1]);
            }
        }
        return TableConfigParser.parse(json, schema);
    }

    private static RowTransforms transforms(Schema schema, String... transforms) {
        return table(schema, transforms).value().ingestion().transforms();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            note <- Groovy({a + "b"}, a)            ; no function Groovy
            filter <- groovy ({id == 1}, id)        ; no function Groovy
            note <- jsonFormat(upper(region))       ; no function upper
            ts <- now()                             ; no function now
            id <- CAST(a AS LONG)                   ; no function CAST
            id <- CASE WHEN a THEN 1 END            ; no function CASE
            filter <- note NOT LIKE 'a%'            ; no function LIKE
            id <- a * 2                             ; no operator *
            id <- order-id                          ; put the name in double quotes
            """)
    void refusesOtherFunctionsByName(String transform, String message) {
        assertRefused(() -> table(ORDERS, transform), ErrorCode.UNSUPPORTED_SETTING, "Function is", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            ts <- toEpochDays()                        ; toEpochDays takes 1 argument, not 0
            note <- jsonPathString(a)                  ; takes 2 to 3 arguments, not 1
            filter <- equals(a, 1, 2)                  ; equals takes 2 arguments, not 3
            ts <- fromDateTime(a, 'yyyy-MM-ddTHH')     ; Joda pattern
            note <- toDateTime(a, 'yyyy', 'Mars/Base') ; time zone
            ts <- fromDateTime(a, "yyyy")              ; argument 2 of fromDateTime must be a pattern
            ts <- toEpochDaysBucket(a, 0)              ; a whole number from 1
            ts <- toEpochDaysRounded(a, b)             ; a whole number from 1
            note <- jsonPath(a, '$.b[')                ; cannot read the path
            note <- jsonPath(a, '$.b[x]')              ; cannot read the path
            note <- jsonPath(a, '$.')                  ; cannot read the path
            note <- jsonPath(a, '$.a b')               ; cannot read the path
            note <- jsonPath(a, '$[?(@.a ==')          ; cannot read the path
            note <- jsonPath(a, '$.b.count()')         ; count()
            note <- jsonPath(weight, '$.b')            ; not weight, which is a number
            id <- jsonPathLong(a, '$.b', 'none')       ; the default of jsonPathLong
            note <- jsonPathArray(a, '$.b')            ; single-valued STRING column note cannot hold
            note <- a.b                                ; jsonPath(column
            note <- 'open                              ; never closed
            note <- a b                                ; at character 3, but found b
            id <- 1e99999                              ; smaller exponent
            nope <- a                                  ; no such column
            note <- Region                             ; write region
            note <- jsonFormat(note)                   ; note reads note
            filter <- id == 1                          ; at character 5
            filter <- id = NULL                        ; IS NULL
            filter <- id = 'one'                       ; cannot compare 'one' with id
            filter <- tags = 'a'                       ; compares single values
            filter <- id AND deleted                   ; argument 1 of and
            filter <- toEpochDays(ts)                  ; expected a condition
            filter <- id IN ()                         ; at character 8
            """)
    void refusesWhatCannotWork(String transform, String message) {
        assertRefused(() -> table(ORDERS, transform), ErrorCode.INVALID_TABLE_CONFIG, "ingestionConfig.", message);
    }

    @Test
    void refusesExpressionsPastTheLimits() {
        assertThat(transforms(ORDERS, "note <- " + "jsonFormat(".repeat(32) + "a" + ")".repeat(32))
                        .steps())
                .hasSize(1);
        assertThat(transforms(ORDERS, "filter <- " + "a OR ".repeat(1_999) + "b")
                        .filter()
                        .arguments())
                .hasSize(2_000);
        for (String deep : List.of("(".repeat(33) + "a" + ")".repeat(33), "NOT ".repeat(2_000) + "a")) {
            assertRefused(() -> table(ORDERS, "filter <- " + deep), ErrorCode.INVALID_TABLE_CONFIG, "32 levels");
        }
        assertRefused(
                () -> table(ORDERS, "note <- " + "a".repeat(10_001)), ErrorCode.INVALID_TABLE_CONFIG, "10,000 char");
        String[] chain = IntStream.range(0, 101)
                .mapToObj(at -> (at == 0 ? "note" : "c" + at) + " <- c" + (at + 1))
                .toArray(String[]::new);
        assertRefused(() -> table(ORDERS, chain), ErrorCode.INVALID_TABLE_CONFIG, "at most 100 transforms");
        assertThat(transforms(ORDERS, Arrays.copyOf(chain, 100)).steps()).hasSize(100);
        Collections.reverse(Arrays.asList(chain));
        assertRefused(() -> table(ORDERS, chain), ErrorCode.INVALID_TABLE_CONFIG, "at most 100 transforms");
    }

    @Test
    void ordersTransformsByWhatTheyRead() {
        RowTransforms transforms = transforms(ORDERS, "note <- toDateTime(ts, 'yyyy')", "ts <- ms", "ms <- raw");

        assertThat(transforms.steps()).extracting(Step::column).containsExactly("ms", "ts", "note");
        assertThat(transforms.layout(ORDERS).subList(9, 11))
                .containsExactly(Field.ofAnyValue(-1, "raw"), Field.ofAnyValue(-2, "ms"));
        assertRefused(
                () -> table(ORDERS, "note <- region", "region <- x", "x <- note"),
                ErrorCode.INVALID_TABLE_CONFIG,
                "note reads region reads x reads note");
        assertRefused(
                () -> table(ORDERS, "note <- a", "note <- b"), ErrorCode.INVALID_TABLE_CONFIG, "another transform");
    }

    @Test
    void warnsOfAPatternThatLikelyMeansOtherUnits() {
        assertThat(table(ORDERS, "note <- toDateTime(fromDateTime(at, 'YYYY-MM-DD'), 'yyyy-MM-dd HH:mm')")
                        .warnings())
                .singleElement()
                .asString()
                .contains("YYYY-MM-DD", "day of the month is dd");
    }

    @Test
    void warnsOfTextInDoubleQuotes() {
        assertThat(table(ORDERS, "filter <- note = \"test\"").warnings())
                .singleElement()
                .asString()
                .contains("test", "single quotes");
        assertThat(table(ORDERS, "filter <- note = region OR 'test' = kind").warnings())
                .isEmpty();
    }

    @Test
    void aFieldsOwnTransformYieldsToTheTables() {
        Schema schema = ordersWith("name:'note'", "name:'note',transformFunction:'remark'");

        assertThat(transforms(schema).steps()).containsExactly(new Step("note", Expression.parse("remark")));
        assertThat(transforms(schema, "note <- text").steps())
                .containsExactly(new Step("note", Expression.parse("text")));
        assertRefused(
                () -> ordersWith("name:'note'", "name:'note',transformFunction:'toEpochDays(tags)'"),
                ErrorCode.INVALID_SCHEMA,
                "dimensionFieldSpecs[3].transformFunction");
    }

    @Test
    void aSchemaChangeThatBreaksATransformIsRefused() {
        TableConfig stored = table(ORDERS, "note <- jsonPathString(doc, '$.a')").value();

        assertRefused(
                () -> TableConfigParser.reparse(stored, ordersWith("name:'note'", "name:'remark'")),
                ErrorCode.INVALID_TABLE_CONFIG,
                "orders_OFFLINE would not work under this schema",
                "transformConfigs[0].columnName is \"note\"");
        assertRefused(
                () -> TableConfigParser.reparse(stored, ordersWith("name:'weight'", "name:'doc'")),
                ErrorCode.INVALID_TABLE_CONFIG,
                "not doc, which is a number");
    }

    @Test
    void theStoredFormOpensWithoutTheParserOrItsFunctions() throws IOException {
        String stored = """
                {"steps":[{"column":"ts","expression":{"kind":"CALL","text":"fromEpochDays","arguments":[\
                {"kind":"COLUMN","text":"day"}]}}],"filter":{"kind":"CALL","text":"in","arguments":[\
                {"kind":"COLUMN","text":"a b"},{"kind":"TEXT","text":"it's"},{"kind":"NUMBER","text":"1.50"},\
                {"kind":"BOOLEAN","text":"true"}]}}""";
        RowTransforms parsed =
                transforms(ORDERS, "ts <- FROM_EPOCH_DAYS(day)", "filter <- \"a b\" in ('it''s', 1.50, TRUE)");

        assertThat(Json.MAPPER.writeValueAsString(parsed)).isEqualTo(stored);
        assertThat(Json.MAPPER.readValue(stored, RowTransforms.class)).isEqualTo(parsed);
        assertThat(Json.MAPPER
                        .readValue(stored.replace("fromEpochDays", "later"), RowTransforms.class)
                        .steps())
                .hasSize(1);
    }
}
