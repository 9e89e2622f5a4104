package io.winnow.ingest.read;

import io.winnow.table.config.Field;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;

/** A value that its column cannot take, thrown by code that does not know where in the body it stands. */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;
    private final String problem;

    public BadValueException(Field field, String problem) {
        this(ErrorCode.INVALID_ROW, field, problem);
    }

    private BadValueException(ErrorCode code, Field field, String problem) {
        super("column " + Refusals.quote(field.name()) + ": " + problem);
        this.code = code;
        this.problem = problem;
    }

    private BadValueException(BadValueException refusal, String advice) {
        super(refusal.sentence() + " " + advice, refusal);
        code = refusal.code;
        problem = refusal.problem;
    }

    public static BadValueException expected(Field field, String value, String expectation) {
        return new BadValueException(field, "found " + Refusals.quote(value) + ", expected " + expectation);
    }

    /** @param reason from a parser of values, whose message starts with "expected" */
    public static BadValueException because(Field field, String value, IllegalArgumentException reason) {
        return new BadValueException(field, "found " + Refusals.quote(value) + ", " + reason.getMessage());
    }

    public static BadValueException nested(Field field, String value, boolean isList) {
        String need = isList && !field.multiValue()
                ? "a list needs a multi-value or JSON column"
                : "nested values need a JSON column";
        return expected(field, value, "a single " + field.type() + " value; " + need);
    }

    public static BadValueException tooLarge(Field field, long limit, String unit) {
        return new BadValueException(
                ErrorCode.TOO_LARGE,
                field,
                Limits.exceeded("the value", limit, unit).getMessage());
    }

    /** @param advice a whole sentence */
    public BadValueException adding(String advice) {
        return new BadValueException(this, advice);
    }

    /** What is wrong, without the column's name. */
    String problem() {
        return problem;
    }

    public WinnowException at(String position) {
        return new WinnowException(code, position + ", " + sentence(), this);
    }

    private String sentence() {
        String message = String.valueOf(getMessage());
        return message.endsWith(".") ? message : message + ".";
    }
}
