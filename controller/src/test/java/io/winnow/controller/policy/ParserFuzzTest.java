package io.winnow.controller.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.winnow.controller.cron.Schedule;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Granularity;
import io.winnow.spi.settings.Units;
import io.winnow.table.config.Field;
import io.winnow.table.transform.Expression;
import io.winnow.table.transform.Formula;
import io.winnow.table.transform.Scope;
import io.winnow.table.transform.UnfitValueException;
import io.winnow.table.value.DateTimeFormat;
import io.winnow.table.value.Values;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each parser of users' text gives a value or says what it expected, quickly and in little memory. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParserFuzzTest {
    private static final int TRIES = Integer.getInteger("fuzz.tries", 3_000);
    private static final long MOST_BYTES_ALLOCATED = 64L << 20;
    private static final List<String> PIECES = List.of(
            "9".repeat(19),
            "9".repeat(400),
            "2147483648",
            "1e999999999",
            "1e-999999999",
            "0",
            "-",
            "-1",
            ".",
            "(",
            ")",
            "'",
            "\"",
            "|",
            ":",
            ",",
            "*",
            "/",
            "#",
            "?",
            "L",
            "W",
            " ",
            "\u0000",
            "\uD800",
            "٣",
            "İ",
            "[",
            "$..",
            "%s",
            "tz(",
            "y".repeat(300),
            "NOT ",
            "P",
            "T");

    static Stream<Arguments> parsers() {
        return Stream.of(
                parser("period", Units::parsePeriod, "1d2h30m", "-10s", "7D"),
                parser("size", Units::parseSize, "200MB", "1.5 G", "1024"),
                parser("ISO period", CalendarPeriod::parse, "P1Y2M3W4D", "PT1H30M5.5S"),
                parser("granularity", Granularity::parse, "DAY", "P1M", "PT15M"),
                parser("codec", Codec::parse, "zstd:3", "snappy"),
                parser("partitions", PartitionList::parse, "0,3,2026-01-31", "2026-01-31T05"),
                parser("cron", Schedule::parse, "0 */6 * ? * *", "0 0 12 L-2 1-6 ? 2030", "*/5 1,2 * * MON-FRI"),
                parser(
                        "date format",
                        DateTimeFormat::parse,
                        "60:MINUTES:EPOCH",
                        "EPOCH|HOURS|3",
                        "1:DAYS:SIMPLE_DATE_FORMAT:yyyy-MM-dd'T'HH tz(Asia/Tokyo)",
                        "SIMPLE_DATE_FORMAT|yyyyMMdd HH:mm:ss.SSS|UTC"),
                parser(
                        "transform",
                        ParserFuzzTest::evaluate,
                        "jsonPathLong(doc, '$.items[0].id', 0) >= 1.5",
                        "toDateTime(fromEpochDays(12), 'yyyy-MM-dd')",
                        "toEpochMinutesRounded(n, 10) BETWEEN 1 AND 2e3 OR NOT (\"n\" IN (1, 2) AND doc IS NULL)",
                        "Groovy({x}, x)"));
    }

    private static Arguments parser(String name, Consumer<String> parser, String... samples) {
        return Arguments.of(Named.of(name, parser), List.of(samples));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("parsers")
    void badTextGetsAClearError(Consumer<String> parser, List<String> samples) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Random random = new Random(1);
        Map<String, String> faults = new TreeMap<>();
        int refused = 0;
        parser.accept(samples.get(0));
        for (int index = 0; index < TRIES; index++) {
            String text = mutated(samples.get(random.nextInt(samples.size())), random);
            long before = threads.getCurrentThreadAllocatedBytes();
            Throwable failure = catchThrowable(() -> parser.accept(text));
            if (threads.getCurrentThreadAllocatedBytes() - before > MOST_BYTES_ALLOCATED) {
                faults.putIfAbsent("a huge allocation", shortened(text));
            }
            if (failure != null && !isClear(failure)) {
                faults.putIfAbsent(
                        failure.getClass().getName(), shortened(text) + " gives " + shortened(failure.toString()));
            }
            refused += failure == null ? 0 : 1;
        }
        assertThat(faults).isEmpty();
        assertThat(refused).isBetween(TRIES / 10, TRIES - 1);
    }

    private static boolean isClear(Throwable failure) {
        return Set.of(IllegalArgumentException.class, UnsupportedOperationException.class)
                        .contains(failure.getClass())
                && failure.getMessage() != null
                && !failure.getMessage().contains("java.");
    }

    private static void evaluate(String text) {
        Expression expression = Expression.parse(text);
        List<String> names = expression.columns().distinct().toList();
        Formula formula = Formula.of(
                expression,
                names.stream().map(name -> Field.ofAnyValue(-1, name)).toList());
        Scope scope = new Scope((type, given) -> Values.fromText(type, 0, given));
        scope.start(names.stream()
                .map(name -> name.equals("doc") ? "{\"items\":[{\"id\":1}]}" : (Object) 7L)
                .toArray());
        try {
            formula.evaluate(scope);
        } catch (UnfitValueException ofTheRow) {
            assertThat(ofTheRow.getMessage()).isNotBlank();
        }
    }

    private static String mutated(String sample, Random random) {
        StringBuilder text = new StringBuilder(sample);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(4));
            String piece = PIECES.get(random.nextInt(PIECES.size()));
            text.replace(
                    from,
                    to,
                    switch (random.nextInt(40)) {
                        case 0 ->
                            piece.substring(0, Math.min(4, piece.length())).repeat(20_000);
                        case 1 -> text.substring(from, to).repeat(20_000);
                        case 2, 3, 4, 5 -> "";
                        case 6, 7, 8, 9 -> String.valueOf((char) random.nextInt(128));
                        default -> piece;
                    });
        }
        return text.toString();
    }

    private static String shortened(String text) {
        return text.length() < 200 ? text : text.substring(0, 120) + "..." + text.substring(text.length() - 60);
    }
}
