package io.winnow.cli.run;

import com.fasterxml.jackson.annotation.JsonValue;

/** What a one-shot run does. The names are those of Apache Hudi's jobs. */
public enum Mode {
    SCHEDULE("schedule"),
    EXECUTE("execute"),
    SCHEDULE_AND_EXECUTE("scheduleAndExecute");

    private final String spelling;

    Mode(String spelling) {
        this.spelling = spelling;
    }

    @JsonValue
    @Override
    public String toString() {
        return spelling;
    }
}
