package io.winnow.example.purge;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowPurger;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the rows in which any text holds what looks like a payment card's number. */
public final class CardNumberPurger implements RowPurger {
    /** From 13 to 19 digits, which single spaces or hyphens may group. */
    private static final Pattern NUMBER = Pattern.compile("(?<!\\d)\\d(?:[ -]?\\d){12,18}(?!\\d)");

    /** The two usual spellings, which count even with other digits nearby, such as an expiry date's. */
    private static final Pattern USUAL = Pattern.compile("(?<!\\d)(?:\\d{13,19}|\\d{4}(?:[ -]\\d{4}){3})(?!\\d)");

    @Override
    public String name() {
        return "CardNumbers";
    }

    @Override
    public Predicate<Row> forTable(TableInfo table) {
        List<String> texts = table.columns().stream()
                .filter(column -> column.type() == DataType.STRING)
                .map(Column::name)
                .toList();
        return row -> texts.stream().map(row::get).anyMatch(CardNumberPurger::holdsCardNumber);
    }

    private static boolean holdsCardNumber(@Nullable Object value) {
        if (value instanceof List<?> values) {
            return values.stream().anyMatch(CardNumberPurger::holdsCardNumber);
        }
        return value instanceof String text
                && Stream.of(NUMBER, USUAL)
                        .flatMap(pattern -> pattern.matcher(text).results())
                        .anyMatch(found -> passesLuhnCheck(found.group().replaceAll("[ -]", "")));
    }

    private static boolean passesLuhnCheck(String digits) {
        int sum = 0;
        for (int fromRight = 0; fromRight < digits.length(); fromRight++) {
            int weighted = (digits.charAt(digits.length() - 1 - fromRight) - '0') * (1 + fromRight % 2);
            sum += weighted / 10 + weighted % 10;
        }
        return sum % 10 == 0;
    }
}
