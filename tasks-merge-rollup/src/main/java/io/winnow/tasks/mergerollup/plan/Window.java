package io.winnow.tasks.mergerollup.plan;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * What a subtask does with each row. Those from {@code from} up to {@code to} go through the level. Any other comes
 * out unchanged, to wait until all segments of its bucket are at hand.
 *
 * @param youngFrom the start of the first bucket that is not due
 * @param keepsCuts whether every input was cut on purpose and needs no rewrite, so that it only has to be marked
 */
public record Window(String level, Instant from, Instant to, Instant youngFrom, boolean keepsCuts) {
    private static final String LEVEL = "mergeLevel";
    private static final String FROM = "windowStart";
    private static final String TO = "windowEnd";
    private static final String YOUNG_FROM = "youngFrom";
    private static final String KEEPS_CUTS = "keepsCuts";

    public static Window of(Map<String, String> parameters) {
        return new Window(
                parameters.getOrDefault(LEVEL, ""),
                Instant.parse(requireNonNull(parameters.get(FROM))),
                Instant.parse(requireNonNull(parameters.get(TO))),
                Instant.parse(requireNonNull(parameters.get(YOUNG_FROM))),
                parameters.containsKey(KEEPS_CUTS));
    }

    Map<String, String> parameters() {
        Map<String, String> parameters =
                new HashMap<>(Map.of(FROM, from.toString(), TO, to.toString(), YOUNG_FROM, youngFrom.toString()));
        if (!level.isEmpty()) {
            parameters.put(LEVEL, level);
        }
        if (keepsCuts) {
            parameters.put(KEEPS_CUTS, "true");
        }
        return parameters;
    }
}
