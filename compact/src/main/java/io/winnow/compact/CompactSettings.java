package io.winnow.compact;

import io.winnow.spi.settings.Units;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * @param key empty to keep every row
 * @param excludes globs, matched against the name of a file or folder and against its path, with or without IN
 */
public record CompactSettings(
        Places places, List<String> key, Optional<String> comparison, long targetBytes, List<String> excludes) {
    public static final String DEFAULT_TARGET_SIZE = "512MB";

    public CompactSettings {
        key = List.copyOf(key);
        excludes = List.copyOf(excludes);
        if (key.contains("") || Set.copyOf(key).size() < key.size()) {
            throw Problems.usage("--key has an empty or repeated name. Name each column once, as in --key day,origin.");
        }
        if (comparison.isPresent() && key.isEmpty()) {
            throw Problems.usage("--comparison chooses among the rows of one key. Add --key, or leave it out.");
        }
        if (targetBytes < 1) {
            throw Problems.usage("--target-size must be above zero. Give a size such as 200MB.");
        }
        excludes.forEach(CompactSettings::matcher);
    }

    /** The local folder that is read. */
    Path in() {
        return places.in();
    }

    /** The local folder that is written. */
    Path out() {
        return places.out();
    }

    public static long parseTargetSize(String text) {
        try {
            return Units.parseSize(text);
        } catch (IllegalArgumentException e) {
            throw Problems.usage("--target-size is \"" + text + "\": " + e.getMessage() + ".");
        }
    }

    /** The excludes that match none of what a run leaves out. */
    public List<String> unmatchedExcludes(List<Skipped> skipped) {
        return excludes.stream()
                .filter(glob -> skipped.stream().map(Skipped::path).noneMatch(Exclusion.of(places, glob)))
                .toList();
    }

    static PathMatcher matcher(String glob) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + glob);
        } catch (IllegalArgumentException e) {
            throw Problems.usage("--exclude is \"" + glob + "\", which is no glob. Give one such as '*.csv'.");
        }
    }
}
