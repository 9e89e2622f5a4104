package io.winnow.table.config;

import io.winnow.table.config.ReadOptions.DateOrder;
import io.winnow.table.value.TimeNotation;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads {@link ReadOptions} from text. The CSV options have the names that Pinot's CSV reader gives them. */
final class ReadOptionsParser {
    static final List<String> NAMES = List.of(
            "charset",
            "dateOrder",
            "dateFormat",
            "timeZone",
            "decimalMark",
            "nullStringValue",
            "delimiter",
            "header",
            "skipHeader",
            "skipRows",
            "skipTotals",
            "commentMarker",
            "quoteCharacter",
            "escapeCharacter",
            "multiValueDelimiter",
            "multiValueDelimiterEnabled",
            "ignoreSurroundingSpaces",
            "ignoreEmptyLines",
            "skipUnParseableLines",
            "fileFormat");

    /** Names for characters that a URL or a shell makes awkward. */
    private static final Map<String, Character> NAMED_CHARACTERS =
            Map.of("tab", '\t', "\\t", '\t', "comma", ',', "semicolon", ';', "pipe", '|', "space", ' ', "point", '.');

    private static final String DATE_FORMATS = "a Joda pattern such as dd/MM/yyyy HH:mm (dd is the day, MM the month,"
            + " HH the hour and mm the minute),"
            + " epochSeconds, epochMillis, epochMicros, epochNanos or excel";

    private final Map<String, String> given;
    private final String prefix;

    ReadOptionsParser(Map<String, String> given, String prefix) {
        this.given = given;
        this.prefix = prefix;
    }

    ReadOptions parse() {
        given.keySet().stream()
                .filter(name -> !NAMES.contains(name))
                .sorted()
                .findFirst()
                .ifPresent(name -> {
                    throw unknown(name);
                });
        Character decimalMark = character("decimalMark");
        if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
            throw invalid("decimalMark", "point or comma");
        }
        return new ReadOptions(
                prefix,
                read(
                        "charset",
                        "an encoding such as UTF-8 or windows-1252",
                        name -> Charset.forName(name).name()),
                read("dateOrder", "DMY, MDY or YMD", order -> DateOrder.valueOf(order.toUpperCase(Locale.ROOT))),
                read("dateFormat", DATE_FORMATS, ReadOptionsParser::dateFormat),
                read(
                        "timeZone",
                        "a time zone such as UTC, Europe/Berlin or +05:30",
                        zone -> ZoneId.of(zone).getId()),
                decimalMark,
                given.get("nullStringValue"),
                csv());
    }

    private static String dateFormat(String notation) {
        if (isLikelySlip(notation)) {
            throw new IllegalArgumentException();
        }
        TimeNotation.check(notation);
        return notation;
    }

    /** Joda would read these as the day of the year, minutes, a month or a morning hour, and give other times without a word. */
    static boolean isLikelySlip(String pattern) {
        String letters = pattern.replaceAll("'[^']*'", "");
        return letters.isBlank()
                || letters.matches(".*(DD(?!D)|mm[-/.][dy]|[dy][-/.]?mm|[Hh]:MM|MM:[sS]).*")
                || letters.matches("[^a]*\\bhh?[^a]*|[^a]*dhh[^a]*");
    }

    private ReadOptions.Csv csv() {
        if (Boolean.FALSE.equals(flag("ignoreEmptyLines"))) {
            throw invalid("ignoreEmptyLines", "true, since empty lines are always skipped");
        }
        if (Boolean.TRUE.equals(flag("skipUnParseableLines"))) {
            throw invalid("skipUnParseableLines", "false, since no row is dropped silently");
        }
        String header = given.get("header");
        if (header != null && (header.isBlank() || header.matches("(?i)true|false"))) {
            throw invalid("header", "the names of the columns, such as id,name. Leave it out if the file has them");
        }
        boolean skipHeader = Boolean.TRUE.equals(flag("skipHeader"));
        Character delimiter = character("delimiter");
        if (isTabFormat() && delimiter == null) {
            delimiter = '\t';
        }
        Character quote = "none".equals(given.get("quoteCharacter")) ? null : character("quoteCharacter", '"');
        Character escape = character("escapeCharacter");
        Character items = character("multiValueDelimiter", ';');
        ReadOptions.Csv csv = new ReadOptions.Csv(
                delimiter,
                header,
                skipHeader && header != null,
                read("skipRows", "a number of lines", ReadOptionsParser::count),
                flag("skipTotals"),
                character("commentMarker"),
                quote,
                // A doubled quote needs no escape character.
                escape != null && escape.equals(quote) ? null : escape,
                Boolean.FALSE.equals(flag("multiValueDelimiterEnabled")) ? null : items,
                flag("ignoreSurroundingSpaces"));
        Map<Character, String> roles = new HashMap<>();
        requireOneRole(roles, "delimiter", csv.delimiter());
        requireOneRole(roles, "quoteCharacter", csv.quoteCharacter());
        requireOneRole(roles, "escapeCharacter", csv.escapeCharacter());
        requireOneRole(roles, "commentMarker", csv.commentMarker());
        return csv;
    }

    private static Integer count(String text) {
        if (text.startsWith("-")) {
            throw new IllegalArgumentException();
        }
        return Integer.valueOf(text);
    }

    private boolean isTabFormat() {
        return switch (given.getOrDefault("fileFormat", "default").toLowerCase(Locale.ROOT)) {
            case "default", "csv", "rfc4180", "excel" -> false;
            case "tdf" -> true;
            default -> throw invalid("fileFormat", "default, rfc4180, excel or tdf");
        };
    }

    private void requireOneRole(Map<Character, String> roles, String name, @Nullable Character character) {
        String other = character == null ? null : roles.put(character, name);
        if (other != null) {
            throw new IllegalArgumentException(
                    prefix + other + " and " + prefix + name + " must be different characters.");
        }
    }

    private Character character(String name, char otherwise) {
        Character character = character(name);
        return character == null ? Character.valueOf(otherwise) : character;
    }

    private @Nullable Character character(String name) {
        String text = given.get(name);
        if (text == null) {
            return null;
        }
        if (text.length() == 1 && !text.equals("\n") && !text.equals("\r")) {
            return text.charAt(0);
        }
        Character named = NAMED_CHARACTERS.get(text.toLowerCase(Locale.ROOT));
        if (named == null) {
            throw invalid(name, "one character, or comma, semicolon, tab, pipe, space or point");
        }
        return named;
    }

    private @Nullable Boolean flag(String name) {
        return read(name, "true or false", text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException();
        });
    }

    private <T> @Nullable T read(String name, String expected, Function<String, T> parser) {
        String text = given.get(name);
        try {
            return text == null ? null : parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw invalid(name, expected);
        }
    }

    private IllegalArgumentException invalid(String name, String expected) {
        return new IllegalArgumentException(
                prefix + name + " is \"" + given.get(name) + "\", but must be " + expected + ".");
    }

    private IllegalArgumentException unknown(String name) {
        String advice = NAMES.stream()
                .filter(known -> known.equalsIgnoreCase(name.replaceAll("[-_]", "")))
                .findFirst()
                .map(known -> "Write " + prefix + known + ".")
                .orElse("The options are " + String.join(", ", NAMES) + ".");
        return new IllegalArgumentException(prefix + name + " is not an option for reading rows. " + advice);
    }
}
