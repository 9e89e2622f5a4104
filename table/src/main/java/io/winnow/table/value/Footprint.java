package io.winnow.table.value;

import io.winnow.spi.data.Bytes;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Roughly how much heap values take, to bound what is held at once. */
public final class Footprint {
    private static final int REFERENCE = 8;
    private static final int OBJECT = 48;

    private Footprint() {}

    public static long ofRow(@Nullable Object[] row) {
        long bytes = OBJECT;
        for (Object value : row) {
            bytes += of(value);
        }
        return bytes;
    }

    public static long ofAll(Collection<?> values) {
        long bytes = 0;
        for (Object value : values) {
            bytes += of(value);
        }
        return bytes;
    }

    /** Ruling out an interface is slow, so the usual classes come first. */
    private static long of(@Nullable Object value) {
        if (value instanceof String text) {
            return OBJECT + 2L * text.length();
        }
        if (value instanceof Number || value instanceof Instant) {
            return OBJECT;
        }
        if (value instanceof List<?> items) {
            return OBJECT + ofAll(items);
        }
        if (value instanceof Bytes bytes) {
            return OBJECT + 2L * bytes.length();
        }
        return value == null ? REFERENCE : OBJECT;
    }
}
