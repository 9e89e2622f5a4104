package io.winnow.compact;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code name=value} folders. Their names are never rewritten, so values need no decoding. */
final class HiveLayout {
    private static final Pattern ESCAPE = Pattern.compile("%([0-7]\\p{XDigit})");

    private HiveLayout() {}

    static boolean isPartition(Path name) {
        return isPartition(name.toString());
    }

    static boolean isPartition(String name) {
        return name.indexOf('=') > 0;
    }

    /** The nearest partition folder above a file, or else the top. Both paths are relative. */
    static Path folderOf(Path file) {
        for (int names = file.getNameCount() - 1; names > 0; names--) {
            if (isPartition(file.getName(names - 1))) {
                return file.subpath(0, names);
            }
        }
        return Path.of("");
    }

    static Set<String> columnsOf(Path folder) {
        Set<String> columns = new LinkedHashSet<>();
        for (Path name : folder) {
            if (isPartition(name)) {
                String escaped = name.toString().substring(0, name.toString().indexOf('='));
                columns.add(ESCAPE.matcher(escaped)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)))));
            }
        }
        return columns;
    }
}
