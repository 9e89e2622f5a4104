package io.winnow.compact;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the key-value metadata that stays true when files are merged. Files may come in any order, on any thread. */
final class SharedMetadata {
    private static final Pattern ROW_RANGE = Pattern.compile("\"kind\"\\s*:\\s*\"range\"");

    private final Set<String> seen = new TreeSet<>();
    private @Nullable Map<String, String> agreed;

    synchronized void add(Map<String, String> metadata) {
        seen.addAll(metadata.keySet());
        if (agreed == null) {
            agreed = new HashMap<>(metadata);
        } else {
            agreed.entrySet().retainAll(metadata.entrySet());
        }
    }

    /** An entry that every file has alike is taken to describe the data set, and not one file. */
    synchronized Map<String, String> kept() {
        Map<String, String> kept = new HashMap<>(requireNonNullElse(agreed, Map.of()));
        // pandas stores its default index as the range of the file's rows.
        if (ROW_RANGE.matcher(kept.getOrDefault("pandas", "")).find()) {
            kept.remove("pandas");
        }
        // Spark takes its version without a legacy marker as a promise that old dates are in the modern calendar.
        if (seen.stream().anyMatch(key -> key.startsWith("org.apache.spark.legacy") && !kept.containsKey(key))) {
            kept.remove("org.apache.spark.version");
        }
        return Map.copyOf(kept);
    }

    synchronized List<String> dropped() {
        Map<String, String> kept = kept();
        return seen.stream().filter(key -> !kept.containsKey(key)).toList();
    }
}
