package io.winnow.ingest.typed;

import io.winnow.spi.data.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;

/** Values that typed formats store alike. One that makes no sense comes back as an {@link Unreadable}. */
public final class LogicalValues {
    /** Far above the 76 digits of the widest decimal in use. Printing a decimal takes quadratic time. */
    private static final int DECIMAL_DIGITS = 200;

    private LogicalValues() {}

    /** @param unscaled big-endian two's complement */
    public static Object decimal(byte[] unscaled, int scale) {
        if (unscaled.length == 0 || Math.max(unscaled.length, Math.abs((long) scale)) > DECIMAL_DIGITS) {
            return new Unreadable(
                    unscaled.length + " bytes with scale " + scale, "a decimal of 1 to " + DECIMAL_DIGITS + " digits");
        }
        return new BigDecimal(new BigInteger(unscaled), scale);
    }

    /** As ISO 8601 text. */
    public static Object timeOfDay(long count, ChronoUnit unit) {
        Duration sinceMidnight = Duration.of(count, unit);
        return count < 0 || sinceMidnight.toDays() > 0
                ? new Unreadable(sinceMidnight.toString(), "a time of day before 24:00")
                : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(sinceMidnight));
    }

    public static Object text(ByteBuffer bytes) {
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(bytes.duplicate()).toString();
        } catch (CharacterCodingException e) {
            byte[] start = new byte[Math.min(bytes.remaining(), 32)];
            bytes.get(start);
            return new Unreadable("0x" + Bytes.copyOf(start), "UTF-8 text; other bytes need a BYTES column");
        }
    }
}
