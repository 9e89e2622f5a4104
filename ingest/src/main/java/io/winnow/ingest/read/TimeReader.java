package io.winnow.ingest.read;

import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.ReadOptions.DateOrder;
import io.winnow.table.value.DateSpellings;
import io.winnow.table.value.DateTimeFormat;
import io.winnow.table.value.TimeNotation;
import io.winnow.table.value.Values;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the times in the text of one body, for TIMESTAMP columns and for fields that have a format of their own. */
final class TimeReader {
    private static final Pattern NUMBER = Pattern.compile("\\d{5,20}(?:[.,]\\d{1,20})?");
    private static final Pattern DIGITS_OF_A_DATE =
            Pattern.compile("(?:19|20)\\d\\d(?:0[1-9]|1[0-2])[0-3]\\d(?:\\d{6})?");

    private final ReadOptions options;
    private final @Nullable ZoneId zone;
    private final @Nullable TimeNotation notation;
    private final Convention<DateOrder> orders;
    private final Map<String, DateTimeFormat> formats = new HashMap<>();

    TimeReader(ReadOptions options) {
        this.options = options;
        zone = options.timeZone() == null ? null : ZoneId.of(options.timeZone());
        notation = options.dateFormat() == null
                ? null
                : new TimeNotation(options.dateFormat(), zone == null ? ZoneOffset.UTC : zone);
        orders = new Convention<>(
                List.of(DateOrder.values()),
                "order of day and month",
                "Set " + options.spell("dateOrder", "DMY") + " (day first), MDY or YMD.");
    }

    /** A number that the format types as one is not second-guessed. */
    Object timestampOfNumber(Field field, String number) {
        Instant time = notation == null ? null : notation.read(number);
        return time == null ? TextValues.parse(field, number) : time;
    }

    Object timestamp(Field field, String text) {
        Instant time = notation == null ? null : notation.read(text);
        if (time != null) {
            return time;
        }
        refuseOtherCount(field, text);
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
                    "found " + Refusals.quote(text) + ", " + e.getMessage() + ". For another form, set a pattern such as "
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
            return null;
        }
        // Beside 25/04/2024, a format of MM/dd/yyyy would have taken 03/04/2024 as it stands.
        boolean distinct = format.startsWithYear();
        Instant given = notation == null || !distinct ? null : notation.read(text);
        if (given != null) {
            return format.exactly(given, field).orElse(null);
        }
        Map<DateOrder, Object> readings = new EnumMap<>(DateOrder.class);
        for (Map.Entry<DateOrder, Instant> reading : DateSpellings.readings(text, zone == null ? format.localZone() : zone)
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

    private Object choose(Field field, String text, Map<DateOrder, ?> readings) {
        if (showsItsOrder(readings)) {
            return readings.values().iterator().next();
        }
        DateOrder order = options.dateOrder();
        if (order == null && notation == null) {
            return orders.read(field, text, readings, null);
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
        if (text.length() < 5 || text.length() == 13 || text.charAt(4) == '-' || !NUMBER.matcher(text).matches()) {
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
            other = text.length() == 8 ? "yyyyMMdd" : "yyyyMMddHHmmss";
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
                        + options.spell("dateFormat", other) + " or " + options.spell("dateFormat", TimeNotation.MILLIS));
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
            return format.toInstant(Values.fromText(field.type(), field.scale(), text)).isAfter(TimeNotation.YEAR_100);
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
