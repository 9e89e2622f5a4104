package io.winnow.table.log;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a check of stored files has come upon so far. */
public record Findings(List<String> repaired, List<String> problems) {
    @FunctionalInterface
    public interface Check {
        /** Returns the key of the file that it repaired, if any. */
        Optional<String> run() throws IOException;
    }

    public Findings() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    /** Damage is noted, so that one bad file does not hide the next. Any other failure ends the check. */
    public void check(Check check) throws IOException {
        try {
            check.run().ifPresent(repaired::add);
        } catch (WinnowException e) {
            if (e.code() != ErrorCode.DAMAGED_STORE) {
                throw e;
            }
            problems.add(String.valueOf(e.getMessage()));
        }
    }
}
