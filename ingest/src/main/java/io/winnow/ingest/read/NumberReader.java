package io.winnow.ingest.read;

import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.value.NumberSpellings;
import io.winnow.table.value.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the numbers in the text of one body, with the decimal mark that is given or that the body shows. */
final class NumberReader {
    private static final Set<Character> POINT = Set.of('.');

    private static final Pattern SHORTENED = Pattern.compile("-?\\d[.,]\\d{1,5}E\\+1[1-8]");

    private final ReadOptions options;
    private final boolean commaLikely;
    private final Convention<Character> marks;

    /** The columns that have had a value such as 999, and those that have had one such as 12.500. */
    private final Set<String> bare = new HashSet<>();

    private final Set<String> padded = new HashSet<>();
    private boolean groupsLikely;

    NumberReader(ReadOptions options, boolean commaLikely) {
        this.options = options;
        this.commaLikely = commaLikely;
        marks = new Convention<>(List.of('.', ','), "decimal mark", "Set " + choices() + ".");
    }

    Object read(Field field, String text) {
        Character given = options.decimalMark();
        if (isPlain(text) && (given == null || given == '.')) {
            if (text.indexOf('.') >= 0) {
                marks.show(field, text, POINT);
            } else if (text.length() <= 3 && !isWhole(field)) {
                groupsLikely |= bare.add(field.name()) && padded.contains(field.name());
            }
            return TextValues.parse(field, text);
        }
        if (field.type() == DataType.LONG) {
            refuseShortened(field, text);
        }
        return spelled(field, text, given);
    }

    /** A spreadsheet saves a long id as it shows it, and the digits that it leaves out would be read as zeros. */
    static void refuseShortened(Field field, String text) {
        if (text.contains("E+") && SHORTENED.matcher(text).matches()) {
            throw new BadValueException(
                    field,
                    Refusals.quote(text) + " is how a spreadsheet shortens a long number, so digits may be lost."
                            + " Save the column with all its digits.");
        }
    }

    private Object spelled(Field field, String text, @Nullable Character given) {
        Map<Character, String> readings = new TreeMap<>();
        for (char mark : given == null ? List.of('.', ',') : List.of(given)) {
            String plain = NumberSpellings.plain(text, mark);
            if (plain != null) {
                readings.put(mark, plain);
            }
        }
        if (readings.isEmpty()) {
            if (given != null && NumberSpellings.plain(text, given == '.' ? ',' : '.') != null) {
                throw BadValueException.expected(
                        field,
                        text,
                        "a number that fits " + options.spell("decimalMark", given == '.' ? "point" : "comma"));
            }
            return TextValues.parse(field, text);
        }
        return given == null
                ? choose(field, text, readings)
                : parse(field, text, readings.values().iterator().next());
    }

    /** With no mark given, the body's other values decide between the readings. */
    private Object choose(Field field, String text, Map<Character, String> readings) {
        if (field.multiValue() && (text.contains(",") || text.contains(" "))) {
            throw new BadValueException(
                    field,
                    Refusals.quote(text) + " could be one number or a list. Set "
                            + options.spell("multiValueDelimiter", "comma") + " for a list in CSV, or " + choices());
        }
        if (readings.size() > 1 && text.endsWith("0") && text.contains(".")) {
            groupsLikely |= padded.add(field.name()) && bare.contains(field.name());
        }
        Object plain = marks.read(field, text, readings, () -> usualMark(field, text));
        if (!(plain instanceof Undecided open)) {
            return parse(field, text, plain);
        }
        return new Undecided(last -> {
            Object decided = open.decide(last);
            return decided == null ? null : parse(field, text, decided);
        });
    }

    /**
     * 1.234 is how every program writes a fraction, so it needs a reason for doubt. One is 999 beside 12.500: a writer
     * of fractions would have put 999.000 or 12.5.
     */
    private @Nullable Character usualMark(Field field, String text) {
        return commaLikely || groupsLikely || isWhole(field) || text.contains(",") ? null : '.';
    }

    private static boolean isWhole(Field field) {
        return field.type() == DataType.INT || field.type() == DataType.LONG;
    }

    /** Digits, with a sign in front and a point that cannot be one between thousands. Most numbers take this path. */
    private static boolean isPlain(String text) {
        int point = -1;
        for (int at = text.startsWith("-") ? 1 : 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (character == '.' && point < 0) {
                point = at;
            } else if (character < '0' || character > '9') {
                return false;
            }
        }
        return point < 0 || text.length() - point != 4;
    }

    private static Object parse(Field field, String text, Object plain) {
        try {
            return Values.fromText(field.type(), field.scale(), plain.toString());
        } catch (IllegalArgumentException e) {
            throw BadValueException.because(field, text, e);
        }
    }

    private String choices() {
        return options.spell("decimalMark", "point") + " or " + options.spell("decimalMark", "comma");
    }
}
