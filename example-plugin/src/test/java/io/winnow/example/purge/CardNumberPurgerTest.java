package io.winnow.example.purge;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowPurger;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class CardNumberPurgerTest {
    private static final TableInfo TABLE = TableInfo.builder(
                    "tickets", TableType.OFFLINE, List.of(Column.of(1, "text", DataType.STRING)))
            .build();

    private record OneValue(Object value) implements Row {
        @Override
        public Object get(int column) {
            return value;
        }

        @Override
        public Object get(String column) {
            return value;
        }
    }

    @Test
    void picksOnlyNumbersWithARightCheckDigit() {
        Predicate<Row> purger =
                ServiceLoader.load(RowPurger.class).findFirst().orElseThrow().forTable(TABLE);

        assertThat(purger)
                .accepts(
                        new OneValue("paid with 4111 1111 1111 1111."),
                        new OneValue("4111 1111 1111 1111 12/29"),
                        new OneValue("5555-5555-5555-4444"),
                        new OneValue(Arrays.asList(null, "378282246310005")))
                .rejects(new OneValue("4111 1111 1111 1112"), new OneValue("order 18"), new OneValue(null));
    }
}
