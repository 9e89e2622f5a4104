package io.winnow.spi.settings;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Periods and sizes in Apache Pinot's syntax. Both parsers throw {@link IllegalArgumentException} on other text. */
public final class Units {
    private static final Pattern PERIOD = Pattern.compile(
            "(-)?(?:(\\d{1,9})d)?(?:(\\d{1,9})h)?(?:(\\d{1,9})m)?(?:(\\d{1,9})s)?", Pattern.CASE_INSENSITIVE);
    private static final long[] SECONDS_PER_GROUP = {86_400, 3_600, 60, 1};
    private static final Pattern SIZE =
            Pattern.compile("(\\d{1,19}(?:\\.\\d{1,19})?)([KMGTP])?B?", Pattern.CASE_INSENSITIVE);

    private Units() {}

    /** Days, hours, minutes and seconds, in that order: {@code 2d}, {@code 1d12h}, {@code -1s}. Empty text is zero. */
    public static Duration parsePeriod(String text) {
        Matcher matcher = PERIOD.matcher(text);
        if (!matcher.matches() || text.equals("-")) {
            throw new IllegalArgumentException("expected a period such as 2d, 1d12h, 30m or 0s");
        }
        long seconds = 0;
        for (int unit = 0; unit < SECONDS_PER_GROUP.length; unit++) {
            String count = matcher.group(unit + 2);
            seconds += count == null ? 0 : Long.parseLong(count) * SECONDS_PER_GROUP[unit];
        }
        return Duration.ofSeconds(matcher.group(1) == null ? seconds : -seconds);
    }

    /** Bytes, in powers of 1024: {@code 200MB}, {@code 1.5G}, {@code 4096}. */
    public static long parseSize(String text) {
        Matcher matcher = SIZE.matcher(text);
        if (matcher.matches()) {
            String unit = matcher.group(2);
            int power = unit == null ? 0 : "KMGTP".indexOf(unit.toUpperCase(Locale.ROOT)) + 1;
            BigInteger bytes = new BigDecimal(matcher.group(1))
                    .multiply(BigDecimal.valueOf(1L << (10 * power)))
                    .toBigInteger();
            if (bytes.bitLength() < Long.SIZE) {
                return bytes.longValue();
            }
        }
        throw new IllegalArgumentException("expected a size such as 200MB, 1.5G or 4096");
    }
}
