package io.winnow.ingest.text;

import io.winnow.ingest.read.ValueReader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a report's row of totals from a row about something called Total: it has the sum of a column above it. */
final class Totals {
    private static final Pattern LABEL = Pattern.compile(
            "(?iu)(?:(?:grand |sub-?)?totals?|sum|(?:gesamt|zwischen)?summe|gesamt|totale|totaal)\\h?:?");
    private static final int LONGEST_LABEL = 20;

    /** A report rounds what it shows, but adds up what it holds. */
    private static final double TOLERANCE = 0.001;

    /** NaN from the first value that waited for others to settle it. */
    private final double[] sums;

    private long rows;

    Totals(int fields) {
        sums = new double[fields];
    }

    static boolean isLabel(String cell) {
        return cell.length() <= LONGEST_LABEL && LABEL.matcher(cell.strip()).matches();
    }

    /** Whether the first cell that is not blank is a word for totals. */
    static boolean isLabelled(@Nullable String[] cells) {
        for (String cell : cells) {
            if (cell != null && !cell.isBlank()) {
                return !Character.isDigit(cell.charAt(0)) && isLabel(cell);
            }
        }
        return false;
    }

    void add(@Nullable Object[] row) {
        rows++;
        for (int at = 0; at < sums.length; at++) {
            if (row[at] instanceof Number number) {
                sums[at] += number.doubleValue();
            } else if (ValueReader.isOpen(row[at])) {
                sums[at] = Double.NaN;
            }
        }
    }

    /** Whether a number in the row is, or may be, the sum of its column so far. */
    boolean areIn(@Nullable Object[] row) {
        for (int at = 0; at < sums.length && rows > 1; at++) {
            boolean matches = row[at] instanceof Number number
                    ? Double.isNaN(sums[at])
                            || Math.abs(number.doubleValue() - sums[at]) < TOLERANCE * Math.abs(sums[at])
                    : ValueReader.isOpen(row[at]);
            if (matches) {
                return true;
            }
        }
        return false;
    }
}
