package io.winnow.cluster;

import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.spi.settings.Units;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Kinds of property that several roles have, and their parsing. */
public final class RoleProperties {
    private RoleProperties() {}

    /** Parses the declared keys and passes over the others. */
    public static TaskSettings parse(List<Setting<?>> declared, Map<String, String> properties) {
        try {
            return TaskSettings.parse(declared, properties);
        } catch (InvalidSettingException e) {
            throw new WinnowException(ErrorCode.INVALID_PROPERTY, e.getMessage() + ".", e);
        }
    }

    public static Setting<String> host(String key) {
        return Setting.text(key, "The address to listen on, at which other roles reach this one.")
                .withDefault("127.0.0.1");
    }

    public static Setting<Long> port(String key, int defaultPort) {
        return Setting.number(key, 0, 65_535, "The port to listen on; 0 picks a free one.")
                .withDefault(Integer.toString(defaultPort));
    }

    /** A name that is safe in a ZooKeeper path. */
    public static Setting<String> identifier(String key, String description) {
        return Setting.of(key, "name", description, text -> {
            if (!text.matches("\\w[\\w.-]{0,199}")) {
                throw new IllegalArgumentException("expected letters, digits, '_', '.' and '-'");
            }
            return text;
        });
    }

    public static Setting<Path> folder(String key, String description) {
        return Setting.of(key, "folder", description, RoleProperties::localFolder);
    }

    /** @throws IllegalArgumentException unless the text is a path or a {@code file:} URI */
    public static Path localFolder(String text) {
        if (text.isEmpty() || (text.contains("://") && !text.startsWith("file:"))) {
            throw new IllegalArgumentException("expected a local folder");
        }
        return (text.startsWith("file:") ? Path.of(URI.create(text)) : Path.of(text)).toAbsolutePath();
    }

    public static Setting<Long> serverTimeout() {
        return Setting.number(
                        "server.request.timeoutSeconds",
                        1,
                        3_600,
                        "How long to wait for a server before asking another replica.")
                .withDefault("30");
    }

    public static Setting<Duration> positivePeriod(String key, String description) {
        return Setting.of(key, "period", description, text -> {
            Duration period = Units.parsePeriod(text);
            if (period.getSeconds() <= 0) {
                throw new IllegalArgumentException("expected a period of at least 1s");
            }
            return period;
        });
    }
}
