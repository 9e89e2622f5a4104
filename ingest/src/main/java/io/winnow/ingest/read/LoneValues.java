package io.winnow.ingest.read;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads text in any usual spelling for a caller that cannot wait for later rows, so what is still ambiguous is refused. */
public final class LoneValues {
    private final ValueReader values;

    public LoneValues(ReadOptions options) {
        this(new ValueReader(options));
    }

    /** What that reader has learnt of a body's spelling counts here too. */
    public LoneValues(ValueReader values) {
        this.values = values;
    }

    /** @throws BadValueException if the text is not of the field's type */
    public Object read(Field field, String text) {
        Object value = values.text(field, text);
        return value instanceof Undecided open ? requireNonNull(open.decide(true)) : value;
    }

    /** As {@link ValueReader#inOtherUnit}. */
    public @Nullable Instant inOtherUnit(Field field, String number) {
        return values.inOtherUnit(field, number);
    }

    /** @throws IllegalArgumentException with the reason, which names no column */
    public Object read(DataType type, String text) {
        Field nameless = new Field(0, "", type, false, 0, Field.Role.DIMENSION, null, null, null, null, false);
        try {
            return read(nameless, text);
        } catch (BadValueException e) {
            String problem = e.problem();
            String found = "found " + Refusals.quote(text) + ", ";
            throw new IllegalArgumentException(
                    problem.startsWith(found) ? problem.substring(found.length()) : problem, e);
        }
    }
}
