package io.winnow.ingest.infer;

import io.winnow.ingest.read.Refusals;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.table.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a column's numbers demand of a type that is to hold them all unchanged. */
final class NumberRange {
    /** With one digit more, the next id may not fit a LONG. */
    private static final int LONG_DIGITS = 18;

    private static final int MAX_LENGTH = 400;
    private static final Pattern NUMBER = Pattern.compile("-?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?");
    private static final Pattern NOT_FINITE = Pattern.compile("NaN|[-+]?(?:Infinity|[iI]nf)|nan");
    private static final Pattern DATE_DIGITS = Pattern.compile("(?:19|20)\\d\\d(?:0[1-9]|1[0-2])[0-3]\\d");
    private static final long EARLIEST = Instant.parse("1990-01-01T00:00:00Z").getEpochSecond();
    private static final long LATEST = Instant.parse("2100-01-01T00:00:00Z").getEpochSecond();

    /** 1982 to 2064, in a spreadsheet's days. */
    private static final int FIRST_SERIAL_DATE = 30_000;

    private static final int LAST_SERIAL_DATE = 60_000;

    private boolean fractions;
    private boolean finite = true;
    private boolean dateDigits = true;
    private int wholeDigits;
    private int scale;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private @Nullable String longest;
    private @Nullable String tooPrecise;

    static boolean isNotFinite(String text) {
        return NOT_FINITE.matcher(text).matches();
    }

    /** Returns false if the text is no number in the standard notation. */
    boolean add(String text) {
        if (text.length() > MAX_LENGTH || !NUMBER.matcher(text).matches()) {
            finite &= !isNotFinite(text);
            return isNotFinite(text);
        }
        BigDecimal number = new BigDecimal(text);
        double nearest = number.doubleValue();
        boolean whole = text.chars().allMatch(character -> character == '-' || Character.isDigit(character));
        fractions |= !whole;
        dateDigits &= DATE_DIGITS.matcher(text).matches();
        scale = Math.max(scale, number.scale());
        if (number.precision() - number.scale() > wholeDigits) {
            wholeDigits = number.precision() - number.scale();
            longest = text;
        }
        min = Math.min(min, nearest);
        max = Math.max(max, nearest);
        if (tooPrecise == null
                && (!Double.isFinite(nearest) || new BigDecimal(Values.toText(nearest)).compareTo(number) != 0)) {
            tooPrecise = text;
        }
        return true;
    }

    Guess guess() {
        if (!fractions && finite) {
            return wholeDigits <= LONG_DIGITS
                    ? Guess.of(DataType.LONG, "whole numbers")
                    : Guess.text(
                            Refusals.quote(String.valueOf(longest)) + " has too many digits to be safe as a number");
        }
        if (tooPrecise == null) {
            return Guess.of(DataType.DOUBLE, finite ? "numbers with fractions" : "numbers, with NaN or infinity");
        }
        return decimal("a DOUBLE would round " + Refusals.quote(tooPrecise));
    }

    Guess decimal(String why) {
        return finite && wholeDigits + scale <= Column.DECIMAL_PRECISION
                ? Guess.decimal(scale, why)
                : Guess.text("no type of number holds all of these exactly");
    }

    /** The guess as a time, if every number is a date's digits, or falls from 1990 to 2099 in one unit. A mere hint changes only its reason. */
    Optional<Guess> asTime(Guess guess) {
        if (dateDigits && guess.type() == DataType.LONG) {
            return Optional.of(guess.asTime("SIMPLE_DATE_FORMAT|yyyyMMdd", "every value is a date as yyyyMMdd"));
        }
        double perSecond = 1;
        for (String unit : List.of("SECONDS", "MILLISECONDS", "MICROSECONDS", "NANOSECONDS")) {
            if (finite && min / perSecond >= EARLIEST && max / perSecond < LATEST) {
                return Optional.of(guess.asTime("EPOCH|" + unit, "every value is a recent time as epoch " + unit));
            }
            perSecond *= 1_000;
        }
        if (finite && min >= FIRST_SERIAL_DATE && max < LAST_SERIAL_DATE) {
            return Optional.of(
                    guess.because(guess.why() + "; if they are a spreadsheet's dates, add dateFormat=excel"));
        }
        return Optional.empty();
    }
}
