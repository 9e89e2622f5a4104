package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.CSV;
import static io.winnow.ingest.RowFormat.JSON;
import static io.winnow.ingest.RowFormat.JSONL;
import static io.winnow.ingest.RowFormat.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.table.error.ErrorCode;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowFormatTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            application/x-ndjson | JSONL
            application/jsonl | JSONL
            Application/JSON ; charset="utf-8" | JSON
            text/csv;header=present | CSV
            application/vnd.apache.parquet; charset=binary | PARQUET
            """)
    void readsContentTypes(String header, RowFormat format) {
        assertThat(RowFormat.ofContentType(header)).isEqualTo(format);
    }

    @Test
    void listsTheFourTypesForAnyOther() {
        for (String header : Arrays.asList(null, "", ";", "application/x-www-form-urlencoded", "text/plain")) {
            assertThat(TestTable.of("id INT").refusal(header, new byte[0]))
                    .startsWith("UNSUPPORTED_FORMAT")
                    .contains("application/x-ndjson, application/json, text/csv, application/vnd.apache.parquet");
        }
    }

    @Test
    void refusesAnUnknownCharsetByName() {
        assertThatThrownBy(() -> RowFormat.ofContentType("text/csv; charset=utf-9"))
                .hasFieldOrPropertyWithValue("code", ErrorCode.UNSUPPORTED_FORMAT)
                .hasMessageContaining("utf-9");
    }

    @Test
    void readsNames() {
        assertThat(Stream.of("jsonl", "json", "CSV", "parquet").map(RowFormat::ofName))
                .containsExactly(JSONL, JSON, CSV, PARQUET);
        assertThatThrownBy(() -> RowFormat.ofName("xml"))
                .hasFieldOrPropertyWithValue("code", ErrorCode.INVALID_REQUEST)
                .hasMessage("There is no format \"xml\". Use jsonl, json, csv or parquet; or avro, for input only.");
    }
}
