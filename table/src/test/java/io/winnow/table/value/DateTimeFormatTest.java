package io.winnow.table.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateTimeFormatTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            1:MILLISECONDS:EPOCH                             ; LONG   ; 1700000000123       ; 2023-11-14T22:13:20.123Z
            5:MINUTES:EPOCH                                  ; INT    ; 4996308             ; 2017-07-01T07:00:00Z
            1:MILLISECONDS:TIMESTAMP                         ; STRING ; 2024-01-02 03:04:05 ; 2024-01-02T03:04:05Z
            EPOCH                                            ; STRING ; 1500                ; 1970-01-01T00:00:01.500Z
            EPOCH|DAYS                                       ; INT    ; -1                  ; 1969-12-31T00:00:00Z
            EPOCH|MINUTES|5                                  ; LONG   ; 3                   ; 1970-01-01T00:15:00Z
            EPOCH|NANOSECONDS                                ; LONG   ; 1700000000000000001 ; 2023-11-14T22:13:20.000000001Z
            EPOCH|SECONDS                                    ; DOUBLE ; -1.25               ; 1969-12-31T23:59:58.750Z
            TIMESTAMP                                        ; LONG   ; 1                   ; 1970-01-01T00:00:00.001Z
            SIMPLE_DATE_FORMAT|yyyyMMdd                      ; INT    ; 20170701            ; 2017-07-01T00:00:00Z
            SIMPLE_DATE_FORMAT|MMddyyyy                      ; INT    ; 1022024             ; 2024-01-02T00:00:00Z
            SIMPLE_DATE_FORMAT|yyMMdd                        ; INT    ; 690102              ; 2069-01-02T00:00:00Z
            SIMPLE_DATE_FORMAT|yyMMdd                        ; INT    ; 700102              ; 1970-01-02T00:00:00Z
            SIMPLE_DATE_FORMAT|yyyyMMdd|IST                  ; INT    ; 20170701            ; 2017-06-30T18:30:00Z
            SIMPLE_DATE_FORMAT|yyyyMMdd|GMT+0700             ; INT    ; 20170701            ; 2017-06-30T17:00:00Z
            SIMPLE_DATE_FORMAT|d MMM yyyy 'at' HH|UTC        ; STRING ; 3 May 2020 at 04    ; 2020-05-03T04:00:00Z
            SIMPLE_DATE_FORMAT                               ; STRING ; 2020-05-03T04:00+01 ; 2020-05-03T03:00:00Z
            1:MONTHS:SIMPLE_DATE_FORMAT:yyyy-MM              ; STRING ; 2020-05             ; 2020-05-01T00:00:00Z
            1:DAYS:SIMPLE_DATE_FORMAT:yyyy-MM-dd HH:mm:ss tz(America/Los_Angeles) ; STRING ; 2020-07-01 00:00:00 ; 2020-07-01T07:00:00Z
            """)
    void readsValuesAsInstants(String format, DataType type, String value, Instant instant) {
        assertThat(DateTimeFormat.parse(format).toInstant(Values.fromText(type, 0, value)))
                .isEqualTo(instant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            EPOCH|DAYS                                        ; LONG   ; 9223372036854775807
            EPOCH|SECONDS                                     ; LONG   ; 9223372036854776
            EPOCH|SECONDS                                     ; STRING ; 2024-01-01
            EPOCH                                             ; DOUBLE ; NaN
            SIMPLE_DATE_FORMAT|yyyyMMdd                       ; INT    ; 20230229
            SIMPLE_DATE_FORMAT|yyyyMMdd                       ; INT    ; 2024011
            SIMPLE_DATE_FORMAT|yyyyMMdd                       ; INT    ; -20240101
            SIMPLE_DATE_FORMAT|yyyyMMddHH|America/Los_Angeles ; LONG   ; 2024031002
            """)
    void refusesValuesThatDoNotFit(String format, DataType type, String text) {
        DateTimeFormat parsed = DateTimeFormat.parse(format);
        Object value = Values.fromText(type, 0, text);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> parsed.toInstant(value))
                .withMessageStartingWith("expected");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            yyyy-MM-dd                               ; a format
            1:DAYS                                   ; a format
            0:DAYS:EPOCH                             ; a size
            EPOCH|DAYS|-1                            ; a size
            1:MONTHS:EPOCH                           ; the unit
            1:DAYS:EPOCH:yyyy                        ; a pattern only after
            SIMPLE_DATE_FORMAT|yyyy-MM-ddTHH         ; a Joda pattern
            SIMPLE_DATE_FORMAT|yyyyMMdd|Mars/Olympus ; a time zone
            """)
    void refusesBadFormats(String format, String expected) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DateTimeFormat.parse(format))
                .withMessageStartingWith("expected " + expected);
    }

    @ParameterizedTest
    @CsvSource({
        "EPOCH|DAYS, true", "TIMESTAMP, true", "SIMPLE_DATE_FORMAT|yyyyMMddHH|Asia/Tokyo, true",
        "SIMPLE_DATE_FORMAT|ddMMyyyy, false", "SIMPLE_DATE_FORMAT|yyMMdd, false", "SIMPLE_DATE_FORMAT|yyyyMMddhh, false"
    })
    void knowsWhetherNumbersSortAsTimes(String format, boolean keepsOrder) {
        assertThat(DateTimeFormat.parse(format).keepsOrder()).isEqualTo(keepsOrder);
    }

    @Test
    void formatsAreEqualByMeaning() {
        assertThat(DateTimeFormat.parse("60:MINUTES:EPOCH"))
                .isEqualTo(DateTimeFormat.parse("EPOCH|HOURS"))
                .isNotEqualTo(DateTimeFormat.parse("EPOCH|DAYS"));
        assertThat(DateTimeFormat.parse("1:DAYS:SIMPLE_DATE_FORMAT:yyyyMMdd"))
                .isEqualTo(DateTimeFormat.parse("SIMPLE_DATE_FORMAT|yyyyMMdd|UTC"))
                .isNotEqualTo(DateTimeFormat.parse("SIMPLE_DATE_FORMAT|yyyyMMdd|Asia/Tokyo"));
    }

    @Test
    void aTimestampColumnIgnoresItsFormat() {
        DateTimeFormat format = DateTimeFormat.of(new Field(
                1,
                "t",
                DataType.TIMESTAMP,
                false,
                0,
                Field.Role.DATE_TIME,
                "SIMPLE_DATE_FORMAT|ddMMyyyy",
                null,
                null,
                null,
                false));
        Instant instant = Instant.parse("2024-01-02T03:04:05.000006Z");

        assertThat(format.toInstant(instant)).isEqualTo(instant);
        assertThat(format.keepsOrder()).isTrue();
    }
}
