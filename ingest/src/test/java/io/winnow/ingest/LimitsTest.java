package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.CSV;
import static io.winnow.ingest.RowFormat.JSON;
import static io.winnow.ingest.RowFormat.JSONL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(20)
class LimitsTest {
    private final TestTable table = TestTable.of("name STRING", "sizes INT[]", "doc JSON");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            text/csv         | name\\n"        | ab\\n | line 2 is over the limit of 16,777,216 characters
            text/csv         | name           | ,     | line 1 is over the limit
            application/json | \\n{"name":"    | ab    | line 2 is over the limit of 16,777,216 characters
            application/json | {"other":"     | ab    | 16,777,216 characters
            application/json | {"doc":        | [     | the nesting is over the limit of 100 levels
            application/json | {"other":      | [     | the nesting is over the limit of 100 levels
            application/json | {"sizes":[     | 1,    | column "sizes": the value is over the limit of 1,000,000 items
            application/json | {"             | a     | over the limit
            application/json | {"sizes":      | 1     | over the limit
            """)
    void stopsReadingABodyThatNeverEnds(String type, String start, String repeated, String message) {
        InputStream body = new SequenceInputStream(
                new ByteArrayInputStream(start.translateEscapes().getBytes(UTF_8)),
                new InfiniteCircularInputStream(repeated.translateEscapes().getBytes(UTF_8)));
        assertThat(table.refusal(type, body)).startsWith("TOO_LARGE").contains(message);
    }

    @Test
    void limitsEachRowAndNotTheBody() {
        String value = "x".repeat(6 << 20);
        assertThat(table.post(CSV, "name,other\n" + ("a," + value + "\n").repeat(3))
                        .rows())
                .hasSize(3);
        assertThat(table.post(JSONL, ("{\"name\":\"a\",\"other\":\"" + value + "\"}\n").repeat(3))
                        .rows())
                .hasSize(3);
    }

    @Test
    void limitsColumnsAndItems() {
        assertThat(table.refusal(CSV, "name" + ",".repeat(10_000)))
                .startsWith("TOO_LARGE")
                .contains("10,000 columns");
        String object = IntStream.rangeClosed(0, 10_000)
                .mapToObj(n -> "\"" + n + "\":0")
                .collect(Collectors.joining(",", "{", "}"));
        assertThat(table.refusal(JSON, object)).startsWith("TOO_LARGE").contains("10,000 columns");
        assertThat(table.refusal(CSV, "sizes\n" + "1;".repeat(1_000_001))).startsWith("TOO_LARGE: Line 2");
    }
}
