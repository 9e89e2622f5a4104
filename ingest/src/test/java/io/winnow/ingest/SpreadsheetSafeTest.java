package io.winnow.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpreadsheetSafeTest {
    @Test
    void textThatCouldStartAFormulaGetsAnApostropheAndNumbersDoNot() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<Column> columns = List.of(Column.of(1, "=name", DataType.STRING), Column.of(2, "n", DataType.INT));
        try (RowEncoder encoder = RowEncoder.of(RowFormat.CSV, true).open(columns, out)) {
            for (String text : List.of("=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "a;=1", "a\n=1", "a=b, c-d")) {
                encoder.write(new Object[] {text, -5});
            }
            encoder.finish();
        }

        assertThat(out.toString(UTF_8)).isEqualTo("""
                '=name,n
                '=1+1,-5
                '+1,-5
                '-1,-5
                '@SUM(A1),-5
                ' =1,-5
                '\t1,-5
                a;'=1,-5
                "a
                '=1",-5
                "a=b, c-d",-5
                """);
    }

    @Test
    void noOtherFormatPretendsToBeSafe() {
        assertThatThrownBy(() -> RowEncoder.of(RowFormat.JSONL, true)).hasMessageContaining("Only CSV");
    }
}
