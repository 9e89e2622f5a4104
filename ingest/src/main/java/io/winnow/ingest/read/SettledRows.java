package io.winnow.ingest.read;

import io.winnow.ingest.parquet.JsonText;
import io.winnow.spi.data.Bytes;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds a row with an ambiguous value back, and reads on, within a bound, until another value settles it. */
public final class SettledRows {
    /** Roughly the heap that waiting rows may take. */
    private static final long LOOKAHEAD_BYTES = 16 << 20;

    private static final int OBJECT_BYTES = 32;

    private final ValueReader values;
    private final Rows rows;
    private final Supplier<String> readPosition;
    private final Deque<Held> held = new ArrayDeque<>();
    private long heldBytes;
    private boolean ended;
    private @Nullable String position;

    /** Rows whose text was read by the {@link ValueReader}. */
    public interface Rows {
        @Nullable
        Object @Nullable [] next() throws IOException;
    }

    private static final class Held {
        final @Nullable Object[] row;
        final String position;
        final long bytes;

        Held(@Nullable Object[] row, String position) {
            this.row = row;
            this.position = position;
            long sum = 4 * OBJECT_BYTES;
            for (Object value : row) {
                sum += bytes(value);
            }
            bytes = sum;
        }
    }

    /** @param readPosition where the row that was last read starts */
    public SettledRows(ValueReader values, Rows rows, Supplier<String> readPosition) {
        this.values = values;
        this.rows = rows;
        this.readPosition = readPosition;
    }

    /** As {@link RowSource#next}. */
    public @Nullable Object @Nullable [] next() throws IOException {
        if (held.isEmpty()) {
            position = null;
            long undecided = values.undecided();
            @Nullable Object[] row = read();
            if (row == null || values.undecided() == undecided) {
                return row;
            }
            hold(row);
        }
        Held first = held.element();
        while (!settle(first, ended || heldBytes > LOOKAHEAD_BYTES)) {
            @Nullable Object[] row = read();
            if (row != null) {
                hold(row);
            }
        }
        held.remove();
        heldBytes -= first.bytes;
        position = first.position;
        return first.row;
    }

    /** Where the row that was last returned starts. */
    public String position() {
        return position == null ? readPosition.get() : position;
    }

    private @Nullable Object @Nullable [] read() throws IOException {
        @Nullable Object[] row = ended ? null : rows.next();
        ended = row == null;
        return row;
    }

    private void hold(@Nullable Object[] row) {
        Held waiting = new Held(row, readPosition.get());
        held.add(waiting);
        heldBytes += waiting.bytes;
    }

    private static boolean settle(Held waiting, boolean last) {
        try {
            for (int index = 0; index < waiting.row.length; index++) {
                Object value = waiting.row[index];
                if (value != null) {
                    Object decided = decide(value, last);
                    if (decided == null) {
                        return false;
                    }
                    waiting.row[index] = decided;
                }
            }
            return true;
        } catch (BadValueException e) {
            throw e.at(waiting.position);
        }
    }

    private static @Nullable Object decide(Object value, boolean last) {
        if (!(value instanceof List<?> items)) {
            return value instanceof Undecided open ? open.decide(last) : value;
        }
        List<@Nullable Object> decided = new ArrayList<>();
        for (Object item : items) {
            Object known = item == null ? null : decide(item, last);
            if (item != null && known == null) {
                return null;
            }
            decided.add(known);
        }
        return Collections.unmodifiableList(decided);
    }

    private static long bytes(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return OBJECT_BYTES + items.stream().mapToLong(SettledRows::bytes).sum();
        }
        if (value instanceof String || value instanceof JsonText) {
            return OBJECT_BYTES + 2L * value.toString().length();
        }
        if (value instanceof Undecided) {
            return 8 * OBJECT_BYTES;
        }
        return value instanceof Bytes bytes ? OBJECT_BYTES + bytes.length() : OBJECT_BYTES;
    }
}
