package io.winnow.cluster.http;

import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Query parameters. They are taken as text, so that a bad one is a 400 that names it. */
public final class Params {
    private Params() {}

    public static <T> Optional<T> parse(Setting<T> parameter, @Nullable String text) {
        try {
            return Optional.ofNullable(text).map(parameter::parse);
        } catch (InvalidSettingException e) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, "The parameter " + e.getMessage() + ".", e);
        }
    }

    /** False if absent. */
    public static boolean flag(String name, @Nullable String text) {
        return parse(Setting.flag(name, ""), text).orElse(false);
    }

    public static Optional<Long> number(String name, @Nullable String text, long min, long max) {
        return parse(Setting.number(name, min, max, ""), text);
    }

    /** Comma-separated values; none if absent. */
    public static List<String> list(@Nullable String text) {
        return Stream.ofNullable(text)
                .flatMap(given -> Stream.of(given.split(",")))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /** In any case. */
    public static <E extends Enum<E>> Optional<E> choice(String name, @Nullable String text, Class<E> type) {
        return parse(Setting.choice(name, type, ""), text);
    }
}
