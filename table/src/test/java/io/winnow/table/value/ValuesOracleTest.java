package io.winnow.table.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.DataType;
import java.math.BigDecimal;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Holds the fast readers of values to the JDK's. */
class ValuesOracleTest {
    private final Random random = new Random(6);

    @Test
    void takesTheSameSpellingsOfNumbers() {
        for (int round = 0; round < 5_000; round++) {
            checkNumber(text("0123456789019..-+eE", 1 + random.nextInt(8)));
        }
        for (String exponent : new String[] {"2147483648", "4294967297", "-4294967297", "0".repeat(30) + "7"}) {
            checkNumber("1.5e" + exponent);
        }
        checkNumber("0." + "0".repeat(2_000) + "1e2001");
        checkNumber("1" + "0".repeat(2_000) + "e-2000");
    }

    @Test
    void roundsAlikeBetweenTwoNeighbours() {
        for (int round = 0; round < 1_000; round++) {
            double wide = Double.longBitsToDouble(random.nextLong(0x7fe0000000000000L));
            float narrow = Float.intBitsToFloat(random.nextInt(0x7f000000));
            checkNumber(Double.toString(wide));
            checkNumber(Float.toString(narrow));
            checkNumber(text("0123456789", 1 + random.nextInt(22)) + "e" + random.nextInt(-340, 310));
            checkAround(new BigDecimal(wide).add(new BigDecimal(Math.nextUp(wide))));
            checkAround(new BigDecimal(narrow).add(new BigDecimal(Math.nextUp(narrow))));
        }
    }

    private static void checkAround(BigDecimal twice) {
        BigDecimal middle = twice.multiply(new BigDecimal("0.5"));
        checkNumber(middle.toString());
        checkNumber(middle.add(middle.ulp()).toString());
    }

    @Test
    void takesTheTextThatUtf8CanHold() {
        for (int round = 0; round < 1_000; round++) {
            String text = text("a\u20ac\uD83D\uDE00", random.nextInt(6));
            assertThat(read(DataType.STRING, text)).isEqualTo(UTF_8.newEncoder().canEncode(text) ? text : null);
        }
    }

    private static void checkNumber(String text) {
        assertThat(read(DataType.DOUBLE, text)).as(text).isEqualTo(byJdk(text, Double::valueOf));
        assertThat(read(DataType.FLOAT, text)).as(text).isEqualTo(byJdk(text, Float::valueOf));
    }

    /** Null for a number that is out of range, or none at all. */
    private static Number byJdk(String text, Function<String, Number> parser) {
        try {
            Number number = parser.apply(text);
            boolean underflows = number.doubleValue() == 0 && !text.matches("[-+0.]+([eE].*)?");
            return underflows || Double.isInfinite(number.doubleValue()) ? null : number;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static Object read(DataType type, String text) {
        try {
            return Values.fromText(type, 0, text);
        } catch (IllegalArgumentException e) {
            assertThat(e.getMessage()).startsWith("expected");
            return null;
        }
    }

    private String text(String alphabet, int length) {
        StringBuilder text = new StringBuilder();
        random.ints(length, 0, alphabet.length()).forEach(at -> text.append(alphabet.charAt(at)));
        return text.toString();
    }
}
