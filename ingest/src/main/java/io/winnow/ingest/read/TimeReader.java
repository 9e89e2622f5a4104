package io.winnow.ingest.read;

import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.ReadOptions.DateOrder;
import io.winnow.table.value.DateSpellings;
import io.winnow.table.value.DateTimeFormat;
import io.winnow.table.value.TimeNotation;
import io.winnow.table.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the times in the text of one body, for TIMESTAMP columns and for fields that have a format of their own. */
final class TimeReader {
    private static final Pattern NUMBER = Pattern.compile("\\+?\\d{1,20}(?:[.,]\\d{1,20})?(?:[eE]\\+?\\d\\d?)?");
    private static final Pattern DIGITS_OF_A_DATE =
            Pattern.compile("(?:19|20)\\d\\d(?:0[1-9]|1[0-2])(?:[0-3]\\d(?:[0-2]\\d[0-5]\\d(?:[0-5]\\d)?)?)?");

    private static final Instant YEAR_10000 = Instant.parse("+10000-01-01T00:00:00Z");

    private final ReadOptions options;
    private final boolean hasOtherUnit;
    private final @Nullable ZoneId zone;
    private final @Nullable TimeNotation notation;
    private final Convention<DateOrder> orders;
    private final Map<String, DateTimeFormat> formats = new HashMap<>();

    TimeReader(ReadOptions options) {
        this.options = options;
        hasOtherUnit = Stream.of(TimeNotation.SECONDS, TimeNotation.MICROS, TimeNotation.NANOS)
                .anyMatch(unit -> unit.equals(options.dateFormat()));
        zone = options.timeZone() == null ? null : ZoneId.of(options.timeZone());
        notation = options.dateFormat() == null
                ? null
                : new TimeNotation(options.dateFormat(), zone == null ? ZoneOffset.UTC : zone);
        orders = new Convention<>(
                List.of(DateOrder.values()),
                "order of day and month",
                "Set " + options.spell("dateOrder", "DMY") + " (day first), MDY or YMD.");
    }

    /** The time that a number stands for under {@code dateFormat}, or null if it can be taken as epoch milliseconds. */
    @Nullable
    Instant inOtherUnit(Field field, String number) {
        Instant time = notation == null ? null : notation.read(number);
        if (time == null) {
            refuseOtherCount(field, number);
        } else if (hasOtherUnit && isOutOfUnit(time, number)) {
            throw new BadValueException(
                    field,
                    Refusals.quote(number) + " would be " + time + " under "
                            + options.spell("dateFormat", String.valueOf(options.dateFormat()))
                            + ", so it is likely in another unit. If columns differ in their units, convert each with"
                            + " a transform, such as fromEpochSeconds.");
        }
        return time;
    }

    /** The option holds for every column. A recent time in another unit falls in the first weeks of 1970, or past 9999. */
    private static boolean isOutOfUnit(Instant time, String number) {
        long seconds = time.getEpochSecond();
        return time.isAfter(YEAR_10000)
                || (seconds < 4e6 && NUMBER.matcher(number).matches() && Double.parseDouble(number) >= 5e8);
    }

    Object timestamp(Field field, String text) {
        NumberReader.refuseShortened(field, text);
        Instant time = inOtherUnit(field, text);
        if (time != null) {
            return time;
        }
        if (zone == null && looksStandard(text)) {
            try {
                return Values.fromText(DataType.TIMESTAMP, 0, text);
            } catch (IllegalArgumentException e) {
                return spelled(field, text, DateSpellings.readings(text, ZoneOffset.UTC));
            }
        }
        Map<DateOrder, Instant> readings = DateSpellings.readings(text, zone == null ? ZoneOffset.UTC : zone);
        if (readings.isEmpty() && !DateSpellings.readings(text, ZoneOffset.UTC).isEmpty()) {
            throw BadValueException.expected(field, text, "a time that exists in " + zone);
        }
        return spelled(field, text, readings);
    }

    private Object spelled(Field field, String text, Map<DateOrder, Instant> readings) {
        if (!readings.isEmpty()) {
            return choose(field, text, readings);
        }
        try {
            return Values.fromText(DataType.TIMESTAMP, 0, text);
        } catch (IllegalArgumentException e) {
            throw new BadValueException(
                    field,
                    "found " + Refusals.quote(text) + ", " + e.getMessage()
                            + ". For another form, set a pattern such as "
                            + options.spell("dateFormat", "yyyyMMdd-HHmm"));
        }
    }

    /**
     * A time in another spelling, as the field's format writes it.
     *
     * @return null if the text fits the format already, or is no time that the format can hold
     */
    @Nullable
    Object respelled(Field field, String text) {
        DateTimeFormat format = formats.computeIfAbsent(field.name(), name -> DateTimeFormat.of(field));
        if (format.epochStep().isPresent() ? isDigits(text) : fits(format, field, text)) {
            refuseOtherOrder(format, field, text);
            return null;
        }
        // Beside 25/04/2024, a format of MM/dd/yyyy would have taken 03/04/2024 as it stands.
        boolean distinct = format.startsWithYear();
        Instant given = notation == null || !distinct ? null : notation.read(text);
        if (given != null) {
            return format.exactly(given, field).orElse(null);
        }
        Map<DateOrder, Object> readings = new EnumMap<>(DateOrder.class);
        for (Map.Entry<DateOrder, Instant> reading : DateSpellings.readings(
                        text, zone == null ? format.localZone() : zone)
                .entrySet()) {
            Object value = format.exactly(reading.getValue(), field).orElse(null);
            if (value == null) {
                return null;
            }
            readings.put(reading.getKey(), value);
        }
        if (readings.isEmpty() || (!distinct && !showsItsOrder(readings))) {
            return null;
        }
        return fits(format, field, text) ? null : choose(field, text, readings);
    }

    /** 03/04/2024 fits a format of MM/dd/yyyy, and would be kept as it stands against the sender's word. */
    private void refuseOtherOrder(DateTimeFormat format, Field field, String text) {
        DateOrder order = options.dateOrder();
        if ((order == null && notation == null) || format.epochStep().isPresent() || format.startsWithYear()) {
            return;
        }
        Map<DateOrder, Instant> readings = DateSpellings.readings(text, format.localZone());
        Instant given = notation == null || readings.isEmpty() ? null : notation.read(text);
        Instant meant = given == null && order != null ? readings.get(order) : given;
        // Zones move a time by less than a day, and a swap of day and month by more.
        if (meant != null
                && Duration.between(meant, format.toInstant(text)).abs().toDays() > 0) {
            throw new BadValueException(
                    field,
                    Refusals.quote(text) + " is one date under the column's format, " + field.format()
                            + ", and another under "
                            + (given == null
                                    ? options.spell("dateOrder", String.valueOf(order))
                                    : options.spell("dateFormat", String.valueOf(options.dateFormat())))
                            + ". Write the dates as in 2024-01-31, or leave the option out.");
        }
    }

    private Object choose(Field field, String text, Map<DateOrder, ?> readings) {
        if (showsItsOrder(readings)) {
            return readings.values().iterator().next();
        }
        DateOrder order = options.dateOrder();
        if (order == null && notation == null) {
            return orders.read(field, text, readings, () -> null);
        }
        Object value = order == null ? null : readings.get(order);
        if (value == null) {
            throw BadValueException.expected(
                    field,
                    text,
                    "a date that fits "
                            + (order == null
                                    ? options.spell("dateFormat", String.valueOf(options.dateFormat()))
                                    : options.spell("dateOrder", order)));
        }
        return value;
    }

    private static boolean showsItsOrder(Map<DateOrder, ?> readings) {
        return readings.size() == DateOrder.values().length
                && readings.values().stream().distinct().count() == 1;
    }

    /** As milliseconds, these would fall in January 1970 or centuries ahead, and each is a usual form of a real date. */
    private void refuseOtherCount(Field field, String text) {
        if (text.length() < 5
                || (text.length() == 13 && isDigits(text))
                || text.charAt(4) == '-'
                || !NUMBER.matcher(text).matches()) {
            return;
        }
        double number = Double.parseDouble(text.replace(',', '.'));
        String likely;
        String other;
        if (number >= 15_000 && number < 60_000) {
            likely = "a spreadsheet's serial date";
            other = TimeNotation.EXCEL;
        } else if (DIGITS_OF_A_DATE.matcher(text).matches()) {
            likely = "the digits of a date";
            other = "yyyyMMddHHmmss".substring(0, text.length());
        } else if (number >= 5e8 && number < 4e9) {
            likely = "epoch seconds";
            other = TimeNotation.SECONDS;
        } else if (number >= 5e14) {
            likely = "a finer unit";
            other = number < 1e17 ? TimeNotation.MICROS : TimeNotation.NANOS;
        } else {
            return;
        }
        throw new BadValueException(
                field,
                Refusals.quote(text) + " could be " + likely + " or epoch milliseconds. Set "
                        + options.spell("dateFormat", other) + " or "
                        + options.spell("dateFormat", TimeNotation.MILLIS));
    }

    /** Spares the usual spellings the slower reader, and the others an exception. */
    private static boolean looksStandard(String text) {
        return (text.length() >= 10 && text.charAt(4) == '-' && text.charAt(7) == '-') || isDigits(text);
    }

    private static boolean isDigits(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < '0' || text.charAt(at) > '9') {
                return false;
            }
        }
        return true;
    }

    private static boolean fits(DateTimeFormat format, Field field, String text) {
        try {
            return format.toInstant(Values.fromText(field.type(), field.scale(), text))
                    .isAfter(TimeNotation.YEAR_100);
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
