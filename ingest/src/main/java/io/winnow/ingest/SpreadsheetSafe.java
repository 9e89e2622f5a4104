package io.winnow.ingest;

import java.util.regex.Pattern;

/** CSV in which no text can start a formula. It no longer gives the same rows when it is posted back. */
final class SpreadsheetSafe {
    /** A spreadsheet may split cells at a semicolon or a tab, so what follows one can start a cell too. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t\\r\\n])(?=[ \"]*[=+\\-@＝＋－＠])|^(?=[\\t\\r])");

    private SpreadsheetSafe() {}

    static String text(String cell) {
        return FORMULA.matcher(cell).replaceAll(start -> start.group() + "'");
    }
}
