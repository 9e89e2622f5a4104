package io.winnow.table.transform;

import io.winnow.table.transform.Formula.Shape;
import io.winnow.table.value.DateTimeFormat;
import io.winnow.table.value.FormatSyntax;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import org.joda.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Conversions between epoch milliseconds, coarser counts and text. Division rounds toward 1970, as Pinot's does. */
final class TimeFunctions {
    private static final Map<String, TimeUnit> UNITS = Map.of(
            "Seconds", TimeUnit.SECONDS, "Minutes", TimeUnit.MINUTES, "Hours", TimeUnit.HOURS, "Days", TimeUnit.DAYS);
    private static final String EXPECTED_RANGE = "expected a time within 292 million years of 1970";

    private TimeFunctions() {}

    static void register(Functions.Registry functions) {
        UNITS.forEach((name, unit) -> {
            long millis = unit.toMillis(1);
            functions.add("toEpoch" + name, 1, 1, call -> toEpoch(call, millis, 1));
            functions.add("toEpoch" + name + "Bucket", 2, 2, call -> toEpoch(call, millis * call.positive(1), 1));
            functions.add(
                    "toEpoch" + name + "Rounded",
                    2,
                    2,
                    call -> toEpoch(call, millis * call.positive(1), call.positive(1)));
            functions.add("fromEpoch" + name, 1, 1, call -> fromEpoch(call, millis));
            functions.add("fromEpoch" + name + "Bucket", 2, 2, call -> fromEpoch(call, millis * call.positive(1)));
        });
        functions.add("fromDateTime", 2, 4, TimeFunctions::fromDateTime);
        functions.add("toDateTime", 2, 3, TimeFunctions::toDateTime);
    }

    private static Formula toEpoch(Call call, long stepMillis, long factor) {
        return ofMillis(call, Shape.NUMBER, millis -> millis / stepMillis * factor);
    }

    private static Formula fromEpoch(Call call, long stepMillis) {
        BigDecimal step = BigDecimal.valueOf(stepMillis);
        return call.maps(call.argument(0, Shape.NUMBER, Shape.TEXT), Shape.NUMBER, (value, scope) -> {
            Number count = Operands.number(value, scope);
            if (count == null) {
                return null;
            }
            BigDecimal millis = Operands.decimal(count).multiply(step);
            if (millis.toBigInteger().bitLength() >= Long.SIZE) {
                throw new UnfitValueException(value, EXPECTED_RANGE);
            }
            return millis.longValue();
        });
    }

    private static Formula fromDateTime(Call call) {
        DateTimeFormat format = format(call);
        return call.maps(
                call.argument(0, Shape.TEXT, Shape.NUMBER, Shape.TIME),
                Shape.NUMBER,
                (value, scope) -> {
                    Object given = value instanceof Number || value instanceof Instant
                            ? value
                            : Operands.single(value).strip();
                    try {
                        return "".equals(given) ? null : millis(format.toInstant(given), scope);
                    } catch (IllegalArgumentException e) {
                        throw new UnfitValueException(value, String.valueOf(e.getMessage()), e);
                    }
                },
                call.fallback(3, TimeFunctions::millis));
    }

    private static Formula toDateTime(Call call) {
        format(call);
        DateTimeFormatter printer = org.joda.time.format.DateTimeFormat.forPattern(pattern(call))
                .withZone(FormatSyntax.zone(zone(call)))
                .withLocale(Locale.ENGLISH);
        return ofMillis(call, Shape.TEXT, printer::print);
    }

    /** Refuses a bad pattern or zone. */
    private static DateTimeFormat format(Call call) {
        String pattern = pattern(call);
        String zone = zone(call);
        try {
            return FormatSyntax.pattern(pattern, zone);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("in " + call.name() + ", " + e.getMessage(), e);
        }
    }

    private static String pattern(Call call) {
        return call.text(1, "a pattern such as yyyy-MM-dd");
    }

    private static String zone(Call call) {
        return call.has(2) ? call.text(2, "a time zone such as Europe/Paris") : "UTC";
    }

    private static Formula ofMillis(Call call, Shape shape, LongFunction<Object> function) {
        return call.maps(call.argument(0, Shape.TIME, Shape.NUMBER, Shape.TEXT), shape, (value, scope) -> {
            Long millis = millis(value, scope);
            try {
                return millis == null ? null : function.apply(millis);
            } catch (ArithmeticException | IllegalArgumentException e) {
                throw new UnfitValueException(value, EXPECTED_RANGE, e);
            }
        });
    }

    private static @Nullable Long millis(Object value, Scope scope) {
        Instant time = Operands.time(value, scope);
        try {
            return time == null ? null : time.toEpochMilli();
        } catch (ArithmeticException e) {
            throw new UnfitValueException(value, EXPECTED_RANGE, e);
        }
    }
}
