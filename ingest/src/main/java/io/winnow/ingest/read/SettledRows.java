package io.winnow.ingest.read;

import io.winnow.spi.data.Bytes;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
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

    /** @param open the row's values that are not known to be settled, in order */
    private record Held(List<@Nullable Object> row, String position, long bytes, Deque<Undecided> open) {}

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
        position = first.position();
        try {
            while (!first.open().isEmpty()) {
                if (first.open().element().decide(ended || heldBytes > LOOKAHEAD_BYTES) != null) {
                    first.open().remove();
                } else {
                    hold(read());
                }
            }
            held.remove();
            heldBytes -= first.bytes();
            return first.row().stream().map(SettledRows::decided).toArray();
        } catch (BadValueException e) {
            throw e.at(first.position());
        }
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

    private void hold(@Nullable Object @Nullable [] row) {
        if (row != null) {
            List<@Nullable Object> cells = Arrays.asList(row);
            Held waiting = new Held(cells, readPosition.get(), 8 * OBJECT_BYTES + bytes(cells), new ArrayDeque<>(1));
            collectOpen(cells, waiting.open());
            held.add(waiting);
            heldBytes += waiting.bytes();
        }
    }

    private static void collectOpen(@Nullable Object value, Deque<Undecided> open) {
        if (value instanceof List<?> items) {
            items.forEach(item -> collectOpen(item, open));
        } else if (value instanceof Undecided undecided) {
            open.add(undecided);
        }
    }

    private static @Nullable Object decided(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(SettledRows::decided).toList();
        }
        return value instanceof Undecided open ? open.decide(true) : value;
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
