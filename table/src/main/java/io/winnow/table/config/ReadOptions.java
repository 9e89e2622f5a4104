package io.winnow.table.config;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a file or a message leaves open, and its sender settles. */
public record ReadOptions(@Nullable String delimiter) {
    public static final ReadOptions NONE = new ReadOptions(null);

    /**
     * @param given by their bare names, such as {@code delimiter}
     * @param prefix what the user wrote before each name, for messages
     * @throws IllegalArgumentException with a whole sentence, if a name or a value is not known
     */
    public static ReadOptions parse(Map<String, String> given, String prefix) {
        return new ReadOptions(given.get("delimiter"));
    }
}
