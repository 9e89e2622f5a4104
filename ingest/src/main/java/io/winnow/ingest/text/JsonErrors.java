package io.winnow.ingest.text;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.Limits;
import io.winnow.ingest.read.Refusals;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewords the JSON parser's complaints, which speak of its own classes and options. */
final class JsonErrors {
    private static final Pattern DUPLICATE = Pattern.compile("Duplicate field '(.*)'", Pattern.DOTALL);
    private static final Pattern PARSER_DETAIL =
            Pattern.compile(" \\((?:code \\d+[^)]*|for \\w+ starting at .*|start marker at .*|consider enabling .*)\\)"
                    + "|[:,] enable `.*");

    private JsonErrors() {}

    /**
     * @param current where the parser stopped
     * @param rowLine where the unfinished row starts, or 0 between rows
     * @param beforeFirstRow whether nothing so far has shown the body to be JSON
     */
    static WinnowException explain(
            JsonProcessingException error,
            JsonLocation current,
            long rowLine,
            boolean beforeFirstRow,
            ReadOptions options) {
        JsonLocation location = requireNonNullElse(error.getLocation(), current);
        String position = position(location);
        String complaint = error.getOriginalMessage();
        if (error instanceof StreamConstraintsException) {
            return pastLimit(position, complaint);
        }
        Matcher duplicate = DUPLICATE.matcher(complaint);
        if (duplicate.matches()) {
            return duplicate(location, duplicate.group(1));
        }
        String advice = "";
        if (complaint.contains("CTRL-CHAR, code 0)") || (beforeFirstRow && complaint.contains("CTRL-CHAR"))) {
            advice = " " + Advice.notUtf8(options);
        } else if (beforeFirstRow) {
            advice = " If the body is CSV, send it as text/csv. " + Advice.NOT_TEXT;
        } else if (rowLine > 0 && rowLine != location.getLineNr()) {
            advice = " The row starts on line " + rowLine + ".";
        }
        return new WinnowException(
                ErrorCode.INVALID_FILE, position + ": not valid JSON. " + problem(complaint) + "." + advice, error);
    }

    static WinnowException duplicate(JsonLocation location, String name) {
        return ColumnMatcher.duplicate(ErrorCode.INVALID_ROW, position(location), name, name);
    }

    private static String position(JsonLocation location) {
        return "Line " + location.getLineNr() + ", character " + location.getColumnNr();
    }

    private static String problem(String complaint) {
        if (complaint.contains("end-of-input")) {
            return "The body ends in the middle of a value";
        }
        if (complaint.contains("(non-standard) comment")) {
            return "Comments are not allowed";
        }
        String problem = Refusals.shorten(PARSER_DETAIL.matcher(complaint).replaceAll(""), 200);
        boolean earlyBracket =
                problem.startsWith("Unexpected character ('}')") || problem.startsWith("Unexpected character (']')");
        return earlyBracket ? problem + ". Look for a comma with nothing after it" : problem;
    }

    private static WinnowException pastLimit(String position, String complaint) {
        if (complaint.contains("nesting")) {
            return Limits.exceeded(position + ": the nesting", Limits.NESTING, "levels");
        }
        return complaint.startsWith("Name")
                ? Limits.exceeded(position + ": a name", JsonValues.NAME_LENGTH, "characters")
                : Limits.exceeded(position + ": a number", JsonValues.NUMBER_LENGTH, "digits");
    }
}
