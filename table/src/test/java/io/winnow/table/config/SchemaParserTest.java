package io.winnow.table.config;

import static io.winnow.table.config.Configs.assertRefused;
import static io.winnow.table.config.Configs.json;
import static io.winnow.table.config.Configs.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field.Role;
import io.winnow.table.error.ErrorCode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaParserTest {
    @Test
    void readsEveryKindOfField() {
        JsonNode json = json("""
                {schemaName:'t', primaryKeyColumns:['id'], enableColumnBasedNullHandling:true,
                 dateTimeFieldSpecs:[{name:'day',dataType:'INT',format:'SIMPLE_DATE_FORMAT|yyyyMMdd',granularity:'1:DAYS'},
                                     {name:'at',dataType:'TIMESTAMP'}],
                 dimensionFieldSpecs:[{name:'id',dataType:'uuid',notNull:'true'},
                                      {name:'tags',dataType:'STRING',singleValueField:'false',maxLength:'8',defaultNullValue:''}],
                 metricFieldSpecs:[{name:'price',dataType:'BIG_DECIMAL',scale:'2',defaultNullValue:1.5},
                                   {name:'rate',dataType:'BIG_DECIMAL'}],
                 complexFieldSpecs:[{name:'items',dataType:'LIST',singleValueField:false,defaultNullValue:[]}]}
                """);
        List<Field> fields = List.of(
                new Field(1, "id", DataType.UUID, false, 0, Role.DIMENSION, null, null, null, null, true),
                new Field(2, "tags", DataType.STRING, true, 0, Role.DIMENSION, null, "", null, 8, false),
                new Field(3, "price", DataType.BIG_DECIMAL, false, 2, Role.METRIC, null, "1.50", null, null, false),
                new Field(4, "rate", DataType.BIG_DECIMAL, false, 18, Role.METRIC, null, null, null, null, false),
                new Field(
                        5,
                        "day",
                        DataType.INT,
                        false,
                        0,
                        Role.DATE_TIME,
                        "SIMPLE_DATE_FORMAT|yyyyMMdd",
                        null,
                        null,
                        null,
                        false),
                new Field(6, "at", DataType.TIMESTAMP, false, 0, Role.DATE_TIME, "TIMESTAMP", null, null, null, false),
                new Field(7, "items", DataType.JSON, false, 0, Role.COMPLEX, null, "[]", null, null, false));

        assertThat(SchemaParser.parse(json, null))
                .isEqualTo(
                        new Parsed<>(new Schema("t", fields, List.of("id"), 7, List.of(), json), Map.of(), List.of()));
        assertThat(fields.get(1).defaultValue()).isEqualTo(List.of(""));
        assertThat(fields.get(2).defaultValue()).isEqualTo(new BigDecimal("1.50"));
    }

    @Test
    void oldFieldsKeepTheirIdOrderAndInitialValue() {
        Schema first = dimensions("{name:'a',dataType:'INT',defaultNullValue:1}", null);
        Schema second = dimensions(
                "{name:'b',dataType:'INT',singleValueField:false,defaultNullValue:2},{name:'a',dataType:'INT',defaultNullValue:3}",
                first);
        Schema third = dimensions(
                "{name:'b',dataType:'INT',singleValueField:false,defaultNullValue:4},{name:'a',dataType:'INT'}",
                second);

        assertThat(third.columns())
                .extracting(Column::id, Column::name, Column::initialValue)
                .containsExactly(tuple(1, "a", null), tuple(2, "b", List.of(2)));
        assertThat(third.field(2).defaultValue()).isEqualTo(List.of(4));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dataType:'LONG'",
                "dataType:'BIG_DECIMAL',scale:3",
                "dataType:'BIG_DECIMAL',singleValueField:false"
            })
    void aRetypedFieldGetsAFreshId(String type) {
        Schema first = dimensions("{name:'a',dataType:'BIG_DECIMAL'},{name:'b',dataType:'INT'}", null);

        assertThat(dimensions("{name:'a'," + type + "},{name:'b',dataType:'INT'}", first)
                        .fields())
                .extracting(Field::id)
                .containsExactly(3, 2);
    }

    @Test
    void theIdOfARemovedFieldIsNeverUsedAgain() {
        String both = "{name:'a',dataType:'INT'},{name:'b',dataType:'INT'}";
        Schema removed = dimensions("{name:'a',dataType:'INT'}", dimensions(both, null));

        assertThat(dimensions(both, removed).fields()).extracting(Field::id).containsExactly(1, 3);
    }

    @Test
    void reportsWhatItDoesNotHonourOrKnow() {
        Parsed<Schema> parsed = SchemaParser.parse(json("""
                {schemaName:'t', 'a/b':1,
                 dimensionFieldSpecs:[{name:'j',dataType:'JSON',maxLength:9,maxLenght:5},
                                      {name:'s',dataType:'STRING',maxLength:9,maxLengthExceedStrategy:'NO_ACTION'}],
                 dateTimeFieldSpecs:[{name:'t',dataType:'TIMESTAMP',format:'1:SECONDS:EPOCH'}]}
                """), null);

        assertThat(parsed.unrecognizedProperties())
                .isEqualTo(Map.of("/a~1b", json("1"), "/dimensionFieldSpecs/0/maxLenght", json("5")));
        assertThat(parsed.warnings())
                .map(warning -> warning.split(" ")[0])
                .containsExactly("dimensionFieldSpecs[0].maxLength", "dateTimeFieldSpecs[0].format");
        assertThat(parsed.value().fields()).extracting(Field::maxLength).containsOnlyNulls();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            dimension ; dataType:'VARCHAR'                                 ; dataType         ; one of INT, LONG
            dimension ; notNull:true                                       ; dataType         ; is missing
            dimension ; dataType:'MAP'                                     ; dataType         ; complexFieldSpecs
            metric    ; dataType:'STRING'                                  ; dataType         ; BIG_DECIMAL, BYTES
            complex   ; dataType:'INT'                                     ; dataType         ; MAP, LIST or STRUCT
            metric    ; dataType:'INT',singleValueField:false              ; singleValueField ; only dimensions
            dimension ; dataType:'INT',notNull:'yes'                       ; notNull          ; true, false
            dimension ; dataType:'INT',scale:2                             ; scale            ; only a BIG_DECIMAL
            dimension ; dataType:'BIG_DECIMAL',scale:39                    ; scale            ; from 0 to 38
            dimension ; dataType:'STRING',maxLength:0                      ; maxLength        ; from 1 to
            dimension ; dataType:'INT',defaultNullValue:1.5                ; defaultNullValue ; a whole number
            dimension ; dataType:'STRING',defaultNullValue:['a']           ; defaultNullValue ; a single value
            dimension ; dataType:'STRING',maxLength:1,defaultNullValue:'ab'; defaultNullValue ; longer than maxLength
            dateTime  ; dataType:'LONG'                                    ; format           ; 1:MILLISECONDS:EPOCH
            dateTime  ; dataType:'LONG',format:'millis'                    ; format           ; expected a format
            dateTime  ; dataType:'LONG',format:'EPOCH',granularity:'1h'    ; granularity      ; 1:HOURS
            dateTime  ; dataType:'LONG',format:'EPOCH',granularity:'1:HOUR'; granularity      ; the unit DAYS
            dateTime  ; dataType:'INT',format:'SIMPLE_DATE_FORMAT|yyyyMMdd',defaultNullValue:0 ; defaultNullValue ; yyyyMMdd
            """)
    void refusesABadField(String list, String settings, String key, String advice) {
        assertRefused(
                () -> schema("{schemaName:'t'," + list + "FieldSpecs:[{name:'a'," + settings + "}]}", null),
                ErrorCode.INVALID_SCHEMA,
                list + "FieldSpecs[0]." + key + " is ",
                advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            'orders'           ; 'orders_OFFLINE'   ; expected orders in place of orders_OFFLINE
            'orders'           ; 'a__b'             ; no __
            'orders'           ; 'a_'               ; no _ at its end
            'orders'           ; '_a'               ; starting with a letter or digit
            'orders'           ; '-a'               ; starting with a letter or digit
            'orders'           ; '../a'             ; ASCII letters
            'orders'           ; null               ; schemaName is null
            name:'note'        ; name:'ID'          ; already has a column id
            name:'note'        ; name:'note '       ; no space at either end
            name:'note'        ; name:''            ; dimensionFieldSpecs[3].name is ""
            ['id','region']    ; 'id'               ; expected a list
            ['id','region']    ; ['id','id']        ; only once
            ['id','region']    ; ['Id']             ; write id
            ['id','region']    ; ['key']            ; no column key
            ['id','region']    ; ['tags']           ; single-valued
            metricFieldSpecs:[ ; metricFieldSpecs:[1, ; metricFieldSpecs[0] is 1: expected an object
            """)
    void refusesABadSchema(String from, String to, String advice) {
        assertRefused(() -> Configs.ordersWith(from, to), ErrorCode.INVALID_SCHEMA, advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            name:'note' ; transformFunction:'upper(region)'           ; transformFunction
            name:'note' ; maxLength:3,maxLengthExceedStrategy:'ERROR' ; maxLengthExceedStrategy
            'orders'    ; timeFieldSpec:{incomingGranularitySpec:{name:'t'}} ; dateTimeFieldSpecs
            """)
    void refusesWhatWouldChangeResults(String after, String added, String named) {
        assertRefused(() -> Configs.ordersWith(after, after + "," + added), ErrorCode.UNSUPPORTED_SETTING, named);
    }

    @Test
    void enforcesItsLimits() {
        assertThat(dimensions(manyFields(2_000), null).fields()).hasSize(2_000);
        assertRefused(() -> dimensions(manyFields(2_001), null), ErrorCode.INVALID_SCHEMA, "at most 2000 columns");
        assertRefused(() -> dimensions("", null), ErrorCode.INVALID_SCHEMA, "at least one column");
        assertThat(Configs.ordersWith("orders", "a".repeat(100)).name()).hasSize(100);
        assertRefused(() -> Configs.ordersWith("orders", "a".repeat(101)), ErrorCode.INVALID_SCHEMA, "at most 100");
        assertRefused(() -> Configs.ordersWith("note", "a".repeat(256)), ErrorCode.INVALID_SCHEMA, "at most 255");
        assertRefused(() -> schema("[]", null), ErrorCode.INVALID_SCHEMA, "expected an object");
    }

    private static String manyFields(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> "{name:'c" + index + "',dataType:'INT'}")
                .collect(Collectors.joining(","));
    }

    private static Schema dimensions(String specs, Schema previous) {
        return schema("{schemaName:'t',dimensionFieldSpecs:[" + specs + "]}", previous);
    }
}
