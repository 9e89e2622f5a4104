package io.winnow.ingest.typed;

import io.winnow.ingest.read.BadValueException;
import io.winnow.table.config.Field;

/** Stands in for a value that no column can take, until the row and column are known. */
public record Unreadable(String shown, String expectation) {
    BadValueException refuse(Field field) {
        return BadValueException.expected(field, shown, expectation);
    }
}
