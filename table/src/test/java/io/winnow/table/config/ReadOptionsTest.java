package io.winnow.table.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadOptionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            date_order           | DMY        | p.date_order is not an option for reading rows. Write p.dateOrder.
            colour               | red        | The options are charset,
            dateOrder            | DM         | p.dateOrder is "DM", but must be DMY, MDY or YMD.
            dateFormat           | dd/mm/yyyy | MM the month
            dateFormat           | DD.MM.YYYY | dd is the day
            dateFormat           | d/M/y hh:mm | HH the hour
            dateFormat           | yyyyMMddhhmm | HH the hour
            dateFormat           | d/M/y HH:MM | mm the minute
            dateFormat           | %d %b      | a Joda pattern
            timeZone             | Mars       | Europe/Berlin
            charset              | utf-9      | windows-1252
            decimalMark          | ;          | point or comma
            delimiter            | ::         | one character
            delimiter            | "          | p.delimiter and p.quoteCharacter must be different
            header               | true       | the names of the columns
            skipHeader           | 1          | true or false
            skipRows             | -1         | a number of lines
            skipUnParseableLines | true       | no row is dropped silently
            ignoreEmptyLines     | false      | always skipped
            fileFormat           | mysql      | default, rfc4180, excel or tdf
            """)
    void refusesWhatItCannotHonour(String name, String value, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ReadOptions.parse(Map.of(name, value), "p."))
                .withMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"delimiter,tab", "delimiter,\\t", "fileFormat,TDF"})
    void aTabHasSeveralSpellings(String name, String value) {
        assertThat(ReadOptions.parse(Map.of(name, value), "").csv().delimiter()).isEqualTo('\t');
    }

    @Test
    void takesPinotsDefaultsSpelledOut() {
        Map<String, String> defaults = Map.of(
                "fileFormat", "default",
                "multiValueDelimiter", ";",
                "multiValueDelimiterEnabled", "true",
                "quoteCharacter", "\"",
                "skipHeader", "false",
                "ignoreEmptyLines", "true",
                "skipUnParseableLines", "false");
        assertThat(ReadOptions.parse(defaults, "")).isEqualTo(ReadOptions.NONE);
    }
}
