package io.winnow.spi.settings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Parsed values of declared settings. */
public final class TaskSettings {
    private final Map<String, Optional<?>> values;

    private TaskSettings(Map<String, Optional<?>> values) {
        this.values = values;
    }

    /**
     * Parses the declared keys and passes over all others.
     *
     * @throws InvalidSettingException at the first value that cannot be used
     */
    public static TaskSettings parse(List<Setting<?>> declared, Map<String, String> given) {
        Map<String, Optional<?>> values = new HashMap<>();
        for (Setting<?> setting : declared) {
            Optional<String> text =
                    Optional.ofNullable(given.get(setting.key())).or(setting::defaultText);
            values.put(setting.key(), text.map(setting::parse));
        }
        return new TaskSettings(Map.copyOf(values));
    }

    /** The given value, else the default, else empty. */
    @SuppressWarnings("unchecked") // The value under a key came from that key's own parser.
    public <T> Optional<T> find(Setting<T> setting) {
        Optional<?> value = values.get(setting.key());
        if (value == null) {
            throw new IllegalArgumentException(setting.key() + " is not among the declared settings");
        }
        return (Optional<T>) value;
    }

    /** @throws InvalidSettingException if the setting has neither a value nor a default */
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow(() -> new InvalidSettingException(setting.key() + " must be set"));
    }
}
