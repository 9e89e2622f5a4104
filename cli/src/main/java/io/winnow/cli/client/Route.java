package io.winnow.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.cli.text.Text;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A path and query, in which whatever a user typed stays one name or one value. */
record Route(String text) {
    static Route of(String... names) {
        return new Route(Arrays.stream(names).map(Route::segment).collect(Collectors.joining("/", "/", "")));
    }

    /** Null leaves the parameter out. */
    Route with(String key, @Nullable Object value) {
        return value == null
                ? this
                : new Route(text + (text.contains("?") ? "&" : "?") + escape(key) + "=" + escape(value.toString()));
    }

    /** Servers and proxies resolve dots and slashes even when they are escaped, and no valid name has them so. */
    private static String segment(String name) {
        if (name.matches("\\.{0,2}")
                || name.chars().anyMatch(c -> c == '/' || c == '\\' || Character.isISOControl(c))) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST, "\"" + Text.safe(name) + "\" cannot be the name of a table or a task.");
        }
        return escape(name);
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
