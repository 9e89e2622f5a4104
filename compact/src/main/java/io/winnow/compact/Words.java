package io.winnow.compact;

import java.util.Locale;

/** Numbers as people read them. */
final class Words {
    private Words() {}

    static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** In powers of 1024, as {@code --target-size} is. */
    static String size(long bytes) {
        int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10;
        return power == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %cB", bytes / Math.pow(1024, power), "KMGTPE".charAt(power - 1));
    }
}
