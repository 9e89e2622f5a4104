package io.winnow.spi.settings;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Parsed values of declared settings. A setting whose key has placeholders is asked for with a name for each. */
public final class TaskSettings {
    /** By declared key, then by the names in the given key. The default is under no names. */
    private final Map<String, Map<List<String>, Object>> values;

    private TaskSettings(Map<String, Map<List<String>, Object>> values) {
        this.values = values;
    }

    /**
     * Parses the declared keys and passes over all others.
     *
     * @throws InvalidSettingException at the first value that cannot be used
     */
    public static TaskSettings parse(List<Setting<?>> declared, Map<String, String> given) {
        Map<String, Map<List<String>, Object>> values = new HashMap<>();
        for (Setting<?> setting : declared) {
            Map<List<String>, Object> parsed = new LinkedHashMap<>();
            setting.defaultText().ifPresent(text -> parsed.put(List.of(), setting.parse(text)));
            new TreeMap<>(given)
                    .forEach((key, text) ->
                            setting.namesIn(key).ifPresent(names -> parsed.put(names, setting.parse(key, text))));
            values.put(setting.key(), parsed);
        }
        return new TaskSettings(Map.copyOf(values));
    }

    /** The given value, else the default, else empty. */
    @SuppressWarnings("unchecked") // The value under a key came from that key's own parser.
    public <T> Optional<T> find(Setting<T> setting, String... names) {
        Map<List<String>, Object> parsed = of(setting);
        return Optional.ofNullable((T) parsed.getOrDefault(List.of(names), parsed.get(List.of())));
    }

    /** @throws InvalidSettingException if the setting has neither a value nor a default */
    public <T> T get(Setting<T> setting, String... names) {
        return find(setting, names)
                .orElseThrow(() -> new InvalidSettingException(setting.keyFor(names) + " must be set"));
    }

    /** For a setting with placeholders, the names in each key that was given, in the order of those keys. */
    public List<List<String>> given(Setting<?> setting) {
        return of(setting).keySet().stream().filter(names -> !names.isEmpty()).toList();
    }

    private Map<List<String>, Object> of(Setting<?> setting) {
        Map<List<String>, Object> parsed = values.get(setting.key());
        if (parsed == null) {
            throw new IllegalArgumentException(setting.key() + " is not among the declared settings");
        }
        return parsed;
    }
}
