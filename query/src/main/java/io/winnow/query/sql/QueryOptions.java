package io.winnow.query.sql;

import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Pinot's query options.
 *
 * @param ignored those that were given and have no effect here
 */
public record QueryOptions(boolean skipUpsert, Optional<Duration> timeout, List<String> ignored) {
    private static final Setting<Boolean> SKIP_UPSERT = Setting.flag("skipUpsert", "");
    private static final Setting<Long> TIMEOUT = Setting.number("timeoutMs", 1, Integer.MAX_VALUE, "");

    /** Pinot's clients and console send these. Each asks for what Winnow does anyway. */
    private static final Set<String> NEEDLESS =
            Set.of("groupbymode", "responseformat", "usemultistageengine", "enablenullhandling");

    /** Reads {@code a=1;b=2}. */
    public static Map<String, String> split(String text, char separator) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String option : text.split(String.valueOf(separator), -1)) {
            String[] parts = option.split("=", 2);
            if (parts.length == 2) {
                options.put(parts[0].strip(), parts[1].strip().replaceFirst("^'(.*)'$", "$1"));
            } else if (!option.isBlank()) {
                throw new SqlException(SqlError.PARSING, "The option " + option.strip() + " needs = and a value.");
            }
        }
        return options;
    }

    /** An unknown option in the text is refused, since it may be meant for DuckDB. */
    public static QueryOptions of(Map<String, String> ofRequest, Map<String, String> inText) {
        inText.keySet().stream().filter(key -> !isKnown(key)).forEach(key -> {
            throw new SqlException(
                    SqlError.NOT_ALLOWED, "A query may set only skipUpsert and timeoutMs, not " + key + ".");
        });
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(ofRequest);
        all.putAll(inText);
        try {
            return new QueryOptions(
                    SKIP_UPSERT.parse(all.getOrDefault(SKIP_UPSERT.key(), "false")),
                    Optional.ofNullable(all.get(TIMEOUT.key()))
                            .map(TIMEOUT::parse)
                            .map(Duration::ofMillis),
                    all.keySet().stream().filter(key -> !isKnown(key)).toList());
        } catch (InvalidSettingException e) {
            throw new SqlException(SqlError.NOT_ALLOWED, e.getMessage() + ".");
        }
    }

    private static boolean isKnown(String key) {
        return key.equalsIgnoreCase(SKIP_UPSERT.key())
                || key.equalsIgnoreCase(TIMEOUT.key())
                || NEEDLESS.contains(key.toLowerCase(Locale.ROOT));
    }
}
