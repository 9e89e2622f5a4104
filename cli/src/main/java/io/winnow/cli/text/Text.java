package io.winnow.cli.text;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values as people read them. */
public final class Text {
    private static final List<String> SIZE_UNITS = List.of("KB", "MB", "GB", "TB", "PB");
    /** Control characters, line separators, and the marks that reorder a line. */
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

    private Text() {}

    /** One line that a terminal shows and does not obey. */
    public static String safe(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(escaped(found.group().charAt(0))));
    }

    /** {@code 1 segment}, {@code 1,200 segments}. */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** In powers of 1024, as settings are. */
    public static String size(long bytes) {
        String text = bytes + " B";
        double scaled = bytes;
        for (int unit = 0; scaled >= 1024 && unit < SIZE_UNITS.size(); unit++) {
            scaled /= 1024;
            text = String.format(Locale.ROOT, "%.1f %s", scaled, SIZE_UNITS.get(unit));
        }
        return text;
    }

    /** Lines with aligned columns. Null shows as a dash, and a time to the second. */
    public static List<String> columns(List<? extends List<? extends @Nullable Object>> rows) {
        List<List<String>> cells = new ArrayList<>();
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<? extends @Nullable Object> row : rows) {
            List<String> texts = new ArrayList<>();
            for (Object value : row) {
                String text = cell(value);
                widths.merge(texts.size(), text.length(), Math::max);
                texts.add(text);
            }
            cells.add(texts);
        }
        return cells.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(index -> row.get(index)
                                + " "
                                        .repeat(widths.getOrDefault(index, 0)
                                                - row.get(index).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof Instant time) {
            return time.truncatedTo(ChronoUnit.SECONDS).toString();
        }
        return value == null ? "-" : safe(value.toString());
    }

    private static String escaped(char character) {
        return character == '\n' ? "\\n" : String.format(Locale.ROOT, "\\u%04x", (int) character);
    }
}
