package io.winnow.cluster.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a file's URI says about it. */
public final class FilePaths {
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";

    private FilePaths() {}

    /** As a person would write it: {@code /data/a b.csv} or {@code s3://bucket/a b.csv}. */
    public static String plain(String uri) {
        return uri.startsWith("file:") ? URI.create(uri).getPath() : uri;
    }

    /** The values of the {@code name=value} folders above a file, without nulls. Of two with one name, the lower counts. */
    public static Map<String, String> hiveColumns(String uri) {
        Map<String, String> columns = new TreeMap<>();
        String[] names = plain(uri).split("/", -1);
        for (int index = 0; index < names.length - 1; index++) {
            int sign = names[index].indexOf('=');
            if (sign > 0) {
                columns.put(unescaped(names[index].substring(0, sign)), unescaped(names[index].substring(sign + 1)));
            }
        }
        columns.values().removeIf(value -> value.isEmpty() || value.equals(HIVE_NULL));
        return columns;
    }

    /** Unlike in a URL, a plus, and a percent sign without two hex digits, stand for themselves. */
    private static String unescaped(String text) {
        return ESCAPES.matcher(text).replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
    }
}
