package io.winnow.ingest.infer;

import io.winnow.spi.data.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column's type, and the reason for it.
 *
 * @param why a phrase
 * @param format set if the values are times
 * @param doubt a sentence that names the option that would give a better type
 */
record Guess(
        DataType type,
        int scale,
        boolean multiValue,
        String why,
        @Nullable String format,
        @Nullable String doubt) {
    static Guess of(DataType type, String why) {
        return new Guess(type, 0, false, why, type == DataType.TIMESTAMP ? "TIMESTAMP" : null, null);
    }

    static Guess text(String why) {
        return of(DataType.STRING, why);
    }

    static Guess inDoubt(String why, String doubt) {
        return new Guess(DataType.STRING, 0, false, why, null, doubt);
    }

    static Guess decimal(int scale, String why) {
        return new Guess(DataType.BIG_DECIMAL, scale, false, why, null, null);
    }

    Guess because(String reason) {
        return new Guess(type, scale, multiValue, reason, format, doubt);
    }

    Guess asList() {
        return new Guess(type, scale, true, "lists; " + why, null, doubt);
    }

    Guess asTime(String timeFormat, String reason) {
        return new Guess(type, scale, false, reason, timeFormat, null);
    }

    String describeType() {
        return type + (type == DataType.BIG_DECIMAL ? "(" + scale + ")" : "") + (multiValue ? "[]" : "");
    }
}
