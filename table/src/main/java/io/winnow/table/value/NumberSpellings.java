package io.winnow.table.value;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as spreadsheets and reports print them: grouped, with a decimal comma, or with an accountant's minus. */
public final class NumberSpellings {
    private static final int MAX_LENGTH = 200;
    private static final Pattern WITH_POINT = notation("\\.", ",");
    private static final Pattern WITH_COMMA = notation(",(?=\\d)", "\\.");

    private NumberSpellings() {}

    /** Groups must be whole, of three digits or in the Indian way, so that 1,5 can only have a decimal comma. */
    private static Pattern notation(String mark, String groupMark) {
        return Pattern.compile("(?<sign>[+-]?)(?<whole>\\d*|[1-9]\\d{0,2}(?<by>[" + groupMark
                + "\\h'’])(?:(?:\\d{3}\\k<by>)*|(?:\\d\\d\\k<by>)+)\\d{3})(?:" + mark
                + "(?<fraction>\\d*))?(?<exponent>[eE][+-]?\\d+)?");
    }

    /** The number in the notation of {@link Values#fromText}, or null if the text is none with this decimal mark. */
    public static @Nullable String plain(String text, char decimalMark) {
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        Matcher parts = (decimalMark == ',' ? WITH_COMMA : WITH_POINT).matcher(signFirst(text.replace('−', '-')));
        if (!parts.matches()) {
            return null;
        }
        String groupMark = parts.group("by");
        String fraction = parts.group("fraction");
        String exponent = parts.group("exponent");
        return parts.group("sign")
                + (groupMark == null
                        ? parts.group("whole")
                        : parts.group("whole").replace(groupMark, ""))
                + (fraction == null ? "" : "." + fraction)
                + (exponent == null ? "" : exponent);
    }

    private static String signFirst(String text) {
        if (text.startsWith("(") && text.endsWith(")")) {
            return "-" + text.substring(1, text.length() - 1);
        }
        return text.endsWith("-") ? "-" + text.substring(0, text.length() - 1) : text;
    }
}
