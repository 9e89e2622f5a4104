package io.winnow.table.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.winnow.spi.data.Bytes;
import io.winnow.table.config.Field;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
    private final Map<String, Object> row = new LinkedHashMap<>();

    FormulaTest() {
        row.put("doc", """
                {"s":"x","n":12,"big":9007199254740993,"huge":1e30,"f":1.5,"digits":"42","t":true,"nil":null,
                 "o":{"k":[1,2.50]},"items":[{"id":1,"p":5},{"id":2,"p":15}],"a b":3}""");
        row.put("ms", 1_613_472_303_123L);
        row.put("at", Instant.parse("2021-02-16T10:45:03.123456Z"));
        row.put("date", LocalDate.of(2021, 2, 16));
        row.put("nine", "9");
        row.put("ten", "10");
        row.put("word", "soon");
        row.put("blank", "");
        row.put("single", 0.1f);
        row.put("uuid", UUID.fromString("123e4567-e89b-12d3-a456-426614174000"));
        row.put("unmarked", Bytes.copyOf("abc".getBytes(StandardCharsets.UTF_8)));
        row.put("nothing", null);
    }

    private String evaluate(String expression) {
        Formula formula = Formula.of(
                Expression.parse(expression),
                row.keySet().stream().map(name -> Field.ofAnyValue(-1, name)).toList());
        Scope scope = Functions.plainScope();
        scope.start(row.values().toArray());
        Object value = formula.evaluate(scope);
        return value == null ? "null" : JsonTrees.write(value);
    }

    /** The results are written as JSON. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            jsonPath(doc, '$.o')                                   ; {"k":[1,2.50]}
            JSON_PATH(doc, '$[''a b'']')                           ; 3
            jsonPath(doc, '$.items.length()')                      ; 2
            jsonPath(doc, '$.o.keys()')                            ; ["k"]
            jsonPath(doc, '$.missing.deeper')                      ; null
            jsonPath(doc, '$.s[3]')                                ; null
            jsonPath(jsonPath(doc, '$.o'), '$.k[-1]')              ; 2.50
            jsonPathString(doc, '$.s')                             ; "x"
            jsonPathString(doc, '$.o.k')                           ; "[1,2.50]"
            jsonPathString(doc, '$.nil', 'none')                   ; "none"
            jsonPathString(word, '$.s', 'none')                    ; "none"
            jsonPathString(nothing, '$.s', word)                   ; "soon"
            jsonPathString(blank, '$.s')                           ; null
            jsonPathLong(doc, '$.big')                             ; 9007199254740993
            jsonPathLong(doc, '$.f')                               ; 1
            jsonPathLong(doc, '$.digits')                          ; 42
            jsonPathLong(doc, '$.t')                               ; 1
            jsonPathLong(doc, '$.missing')                         ; null
            jsonPathLong(doc, '$.s', -1)                           ; -1
            jsonPathDouble(doc, '$.n')                             ; 12.0
            jsonPathDouble(doc, '$.missing', '0.5')                ; 0.5
            jsonPathArray(doc, '$.items[?(@.p > 10)].id')          ; [2]
            jsonPathArray(doc, '$..id')                            ; [1,2]
            jsonPathArray(doc, '$.s')                              ; ["x"]
            jsonPathArray(doc, '$.missing')                        ; null
            jsonPathArrayDefaultEmpty(doc, '$.missing')            ; []
            jsonPathArrayDefaultEmpty(nothing, '$.a')              ; []
            jsonPathExists(doc, '$.o.k[1]')                        ; true
            jsonPathExists(doc, '$.nil') OR jsonPathExists(doc, '$.x') ; false
            jsonPathExists(word, '$.s') OR jsonPathExists(nothing, '$.s') ; false
            fromDateTime('Mon Aug 07 15:12:13 America/Los_Angeles 2017', 'EEE MMM dd HH:mm:ss ZZZ yyyy') ; 1502143933000
            jsonFormat(jsonPath(doc, '$.o.k'))                     ; "[1,2.50]"
            jsonFormat(word)                                       ; "\\"soon\\""
            jsonFormat('[not json')                                ; "\\"[not json\\""
            jsonFormat(nothing)                                    ; null
            toEpochSeconds(ms)                                     ; 1613472303
            toEpochMinutes(at)                                     ; 26891205
            toEpochHours('2021-02-16 10:45:03')                    ; 448186
            toEpochDays(date)                                      ; 18674
            toEpochDays(-1)                                        ; 0
            toEpochDays(blank)                                     ; null
            toEpochSecondsRounded(ms, 1000)                        ; 1613472000
            toEpochMinutesBucket(ms, 10)                           ; 2689120
            fromEpochSeconds(1613472303.25)                        ; 1613472303250
            fromEpochDays(ten)                                     ; 864000000
            fromEpochHoursBucket(3, 2)                             ; 21600000
            fromDateTime('2021-02-16', 'yyyy-MM-dd')               ; 1613433600000
            fromDateTime('16 Feb 2021', 'dd MMM yyyy', 'Asia/Tokyo') ; 1613401200000
            fromDateTime('2021-02-16T01+0100', 'yyyy-MM-dd''T''HHZ', 'Asia/Tokyo') ; 1613433600000
            fromDateTime(1022021, 'ddMMyyyy')                      ; 1612137600000
            fromDateTime(word, 'yyyy', 'UTC', -1)                  ; -1
            toDateTime(ms, 'EEE yyyy-MM-dd HH:mm')                 ; "Tue 2021-02-16 10:45"
            toDateTime(at, 'HH:mm ZZ', 'America/Los_Angeles')      ; "02:45 -08:00"
            nine < ten                                             ; true
            nine < '10'                                            ; false
            ten >= 10.0 AND ten <> 11 AND ten != 9 AND ten <= 10   ; true
            jsonPath(doc, '$.big') = 9007199254740992              ; false
            jsonPath(doc, '$.n') = 'twelve'                        ; false
            jsonPath(doc, '$.t') = true                            ; true
            single = 0.1                                           ; true
            at > '2021-02-16' AND at > ms AND date < at            ; true
            uuid = '123E4567-E89B-12D3-A456-426614174000'          ; true
            unmarked = 'abc'                                       ; true
            greater_than(ten, 9) and LESSTHANOREQUAL(ten, 9)       ; false
            strcmp(word, 'soon') = 0                               ; true
            ten BETWEEN 9 AND 10 AND word IN ('a', 'soon')         ; true
            ten NOT BETWEEN 9 AND 10 OR word NOT IN ('soon')       ; false
            between(ten, 11, 12) OR in(ten, 1, 2) OR not(true)     ; false
            true OR true AND false                                 ; true
            NOT ten = 9 AND false                                  ; false
            NOT (ten = 9 AND false)                                ; true
            nothing != 1                                           ; null
            NOT nothing IN (1)                                     ; null
            nothing = 1 OR true                                    ; true
            nothing = 1 AND false                                  ; false
            nothing = 1 AND true                                   ; null
            nothing IS NULL AND is_not_null(blank)                 ; true
            word != 'soon' AND word > 5                            ; false
            """)
    void gives(String expression, String result) {
        assertThat(evaluate(expression)).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            jsonPathString(word, '$.a')                        ; jsonPathString   ; valid JSON
            jsonPathLong(doc, '$.s')                           ; jsonPathLong     ; a number
            jsonPathLong(doc, '$.huge')                        ; jsonPathLong     ; fits a LONG
            jsonPathDouble(doc, '$.o')                         ; jsonPathDouble   ; a number
            toEpochDays(fromDateTime('2021-02-30', 'yyyy-MM-dd')) ; fromDateTime  ; yyyy-MM-dd
            fromEpochDays(ms)                                  ; fromEpochDays    ; 292 million
            toDateTime(word, 'yyyy')                           ; toDateTime       ; timestamp
            word > 5                                           ; greaterThan      ; a number
            jsonPath(doc, '$.o') = 'x'                         ; equals           ; a single value
            """)
    void blamesTheInnermostCall(String expression, String function, String reason) {
        assertThatExceptionOfType(UnfitValueException.class)
                .isThrownBy(() -> evaluate(expression))
                .withMessageContaining(reason)
                .satisfies(e -> assertThat(e.call().text()).isEqualTo(function));
    }

    @Test
    void aPatternThatExhaustsTheStackFailsOnlyItsRow() {
        row.put("doc", "[{\"s\":\"" + "ab".repeat(200_000) + "\"}]");

        assertThatExceptionOfType(UnfitValueException.class)
                .isThrownBy(() -> evaluate("jsonPath(doc, '$[?(@.s =~ /(a|b)*/)]')"))
                .withMessageContaining("can read");
    }

    @Test
    void refusesADocumentPastTheLimits() {
        for (String json : new String[] {"[".repeat(101) + "]".repeat(101), "[" + "0,".repeat(1_000_000) + "0]"}) {
            row.put("doc", json);
            assertThatExceptionOfType(UnfitValueException.class)
                    .isThrownBy(() -> evaluate("jsonPath(doc, '$[0]')"))
                    .withMessageContaining("1,000,000 items, 100 levels");
        }
    }
}
