package io.winnow.table.config;

import static io.winnow.table.config.Configs.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.error.ErrorCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigJsonTest {
    @Test
    void readsWhatPeopleWrite() {
        JsonNode json = read(
                "\uFEFF{ // why\n \"a\": [1, 2,], /* and */ \"url\": \"s3://b\", \"d\": 0.10000000000000000010, } // end");

        assertThat(json).hasToString("{\"a\":[1,2],\"url\":\"s3://b\",\"d\":0.10000000000000000010}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {"a":1,"a":2}        | 'a'; write each key once
            {"a":1} {}           | column 9: more follows
            {"a":[1              | ends too early
            {"a":"x              | ends too early
            {"a":1 /* x          | ends too early
            {"a":[1}             | expected ']'
            {"a":1}}             | close marker
            {"a":NaN}            | put it in double quotes
            {"a":+1}             | plus sign
            {"a":01}             | Leading zeroes
            {'a':1}              | double-quote
            {"a":FULL}           | FULL
            {"a":1e99999999999}  | exponent
            """)
    void saysWhereAndWhyJsonIsBroken(String line, String problem) {
        assertRefused(() -> read("// first line\n" + line), ErrorCode.INVALID_SCHEMA, "line 2, column ", problem);
    }

    @Test
    void refusesBodiesThatAreEmptyHugeDeepOrNotText() {
        assertRefused(() -> read(" // nothing"), ErrorCode.INVALID_SCHEMA, "empty");
        assertRefused(() -> read("{}" + " ".repeat(ConfigJson.MAX_BYTES)), ErrorCode.TOO_LARGE, "1 MB");
        assertRefused(() -> read("[".repeat(65) + "]".repeat(65)), ErrorCode.INVALID_SCHEMA, "deeper than 64");
        assertRefused(
                () -> ConfigJson.read(new byte[] {'"', (byte) 0xff, '"'}, ErrorCode.INVALID_SCHEMA),
                ErrorCode.INVALID_SCHEMA,
                "UTF-8");
    }

    private static JsonNode read(String text) {
        return ConfigJson.read(text.getBytes(UTF_8), ErrorCode.INVALID_SCHEMA);
    }
}
