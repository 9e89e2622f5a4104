package io.winnow.ingest.read;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Puts a user's input into messages, short and on one line. */
public final class Refusals {
    private static final int SHOWN_CHARACTERS = 60;
    private static final int SHOWN_NAMES = 8;

    private Refusals() {}

    public static String quote(String text) {
        return '"' + shorten(text, SHOWN_CHARACTERS) + '"';
    }

    public static String quoteAll(List<String> names) {
        String shown = names.stream().limit(SHOWN_NAMES).map(Refusals::quote).collect(Collectors.joining(", "));
        return names.size() > SHOWN_NAMES ? shown + " and more" : shown;
    }

    /** The start of the text, with invisible characters spelled out. */
    public static String shorten(String text, int codePoints) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().limit(codePoints).forEach(codePoint -> shown.append(visible(codePoint)));
        return text.codePointCount(0, text.length()) > codePoints ? shown + "..." : shown.toString();
    }

    private static String visible(int codePoint) {
        return switch (codePoint) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            case ' ' -> " ";
            default ->
                switch (Character.getType(codePoint)) {
                    case Character.CONTROL, Character.FORMAT, Character.SURROGATE, Character.SPACE_SEPARATOR ->
                        String.format(Locale.ROOT, "\\u%04x", codePoint);
                    default -> Character.toString(codePoint);
                };
        };
    }
}
