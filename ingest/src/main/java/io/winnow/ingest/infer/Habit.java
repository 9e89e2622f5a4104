package io.winnow.ingest.infer;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one column shows of a choice that a file makes once, such as its decimal mark.
 *
 * @param <T> the alternatives
 */
final class Habit<T> {
    private final Set<T> possible;
    private @Nullable String ambiguous;

    Habit(Collection<T> alternatives) {
        possible = new LinkedHashSet<>(alternatives);
    }

    /** @param readings what the text means under each alternative that can read it */
    void show(String text, Map<T, ?> readings) {
        possible.retainAll(readings.keySet());
        if (ambiguous == null && readings.values().stream().distinct().count() > 1) {
            ambiguous = text;
        }
    }

    /** The alternatives that can read every value. */
    Set<T> possible() {
        return Set.copyOf(possible);
    }

    /** The first value whose meaning depends on the choice. */
    @Nullable
    String ambiguous() {
        return ambiguous;
    }
}
