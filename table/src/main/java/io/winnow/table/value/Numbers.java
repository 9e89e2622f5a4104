package io.winnow.table.value;

import com.fasterxml.jackson.core.io.NumberInput;
import io.winnow.spi.data.Column;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Reads numbers in decimal notation, in time that does not depend on their exponent. */
final class Numbers {
    /** Reading an exact number is quadratic in its length. */
    private static final int MAX_EXACT_LENGTH = 1_000;

    private static final int LONG_DIGITS = 19;
    private static final String EXPECTED_INT = "expected a whole number from -2147483648 to 2147483647";
    private static final String EXPECTED_LONG =
            "expected a whole number from -9223372036854775808 to 9223372036854775807";
    private static final String EXPECTED_FLOAT =
            "expected a number that fits a FLOAT (zero, or 1.4e-45 to 3.4e38 in size), NaN, Infinity or -Infinity";
    private static final String EXPECTED_DOUBLE =
            "expected a number that fits a DOUBLE (zero, or 4.9e-324 to 1.7e308 in size), NaN, Infinity or -Infinity";

    private Numbers() {}

    static int parseInt(String text) {
        long value = parseWhole(text, EXPECTED_INT);
        if (value != (int) value) {
            throw new IllegalArgumentException(EXPECTED_INT);
        }
        return (int) value;
    }

    static long parseLong(String text) {
        return parseWhole(text, EXPECTED_LONG);
    }

    static float parseFloat(String text) {
        return (float) parseFloating(text, number -> NumberInput.parseFloat(number, true), EXPECTED_FLOAT);
    }

    static double parseDouble(String text) {
        return parseFloating(text, number -> NumberInput.parseDouble(number, true), EXPECTED_DOUBLE);
    }

    static BigDecimal parseDecimal(String text, int scale) {
        int wholeDigits = Column.DECIMAL_PRECISION - scale;
        BigDecimal value = exact(text, wholeDigits, scale);
        if (value == null) {
            throw new IllegalArgumentException("expected a number with at most " + wholeDigits
                    + " digits before the point and " + scale + " after it");
        }
        return value.setScale(scale, RoundingMode.UNNECESSARY);
    }

    /** The number, or null if the text is not one or needs more digits than are given on either side of the point. */
    static @Nullable BigDecimal exact(String text, int wholeDigits, int fractionDigits) {
        if (text.length() > MAX_EXACT_LENGTH || !hasOnlyNumberCharacters(text)) {
            return null;
        }
        try {
            BigDecimal value = new BigDecimal(text).stripTrailingZeros();
            boolean fits = value.scale() <= fractionDigits && (long) value.precision() - value.scale() <= wholeDigits;
            return fits || value.signum() == 0 ? value : null;
        } catch (NumberFormatException | ArithmeticException e) {
            return null;
        }
    }

    /** Whether the text is an integer that is certain to fit a long. */
    static boolean isShortInteger(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        for (int index = start; index < text.length(); index++) {
            if (!isDigit(text.charAt(index))) {
                return false;
            }
        }
        return text.length() > start && text.length() - start < LONG_DIGITS;
    }

    private static long parseWhole(String text, String expected) {
        if (isShortInteger(text)) {
            return Long.parseLong(text);
        }
        BigDecimal value = exact(text, LONG_DIGITS, 0);
        if (value == null || value.toBigInteger().bitLength() >= Long.SIZE) {
            throw new IllegalArgumentException(expected);
        }
        return value.longValue();
    }

    private static double parseFloating(String text, ToDoubleFunction<String> parser, String expected) {
        if (!hasOnlyNumberCharacters(text)) {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "nan" -> Double.NaN;
                case "infinity", "+infinity", "inf", "+inf" -> Double.POSITIVE_INFINITY;
                case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
                default -> throw new IllegalArgumentException(expected);
            };
        }
        double value;
        try {
            value = parser.applyAsDouble(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(expected, e);
        }
        if (Double.isInfinite(value) || (value == 0 && !isZero(text))) {
            throw new IllegalArgumentException(expected);
        }
        return value;
    }

    private static boolean isZero(String number) {
        return number.chars().takeWhile(c -> c != 'e' && c != 'E').noneMatch(c -> c >= '1' && c <= '9');
    }

    /** Keeps out what only the JDK's parsers accept: type suffixes, hex and the digits of other scripts. */
    private static boolean hasOnlyNumberCharacters(String text) {
        for (int index = 0; index < text.length(); index++) {
            char c = text.charAt(index);
            if (!isDigit(c) && ".-+eE".indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
