package io.winnow.ingest.infer;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes names that a schema accepts out of those that a file has, changing as few as it can. */
final class ColumnNames {
    /** Leaves room for a suffix within a column name's 255 characters. */
    private static final int MAX_LENGTH = 240;

    private static final int MAX_TABLE_LENGTH = 100;
    private static final Pattern UNNAMED = Pattern.compile("\\(unnamed column (\\d+)\\)");

    private ColumnNames() {}

    /**
     * Names that differ only by case all get a number, so that none of them is mistaken for another.
     *
     * @param computed the positions of columns that a function fills, and that must therefore differ from its input
     */
    static List<String> of(List<String> sources, IntPredicate computed) {
        List<String> cleaned = new ArrayList<>();
        for (String source : sources) {
            cleaned.add(clean(source) + (computed.test(cleaned.size()) ? "_json" : ""));
        }
        Map<String, Long> uses =
                cleaned.stream().collect(Collectors.groupingBy(ColumnNames::fold, Collectors.counting()));
        Set<String> taken = new HashSet<>(uses.keySet());
        sources.forEach(source -> taken.add(fold(source)));
        return cleaned.stream()
                .map(name -> uses.getOrDefault(fold(name), 0L) > 1 ? numbered(name, 1, taken) : name)
                .toList();
    }

    /** The second and later uses of a name get a number. */
    static List<String> distinct(List<String> names) {
        Set<String> taken = names.stream().map(ColumnNames::fold).collect(Collectors.toCollection(HashSet::new));
        Set<String> seen = new HashSet<>();
        List<String> distinct = new ArrayList<>();
        names.forEach(name -> distinct.add(name.isBlank() || seen.add(name) ? name : numbered(name, 2, taken)));
        return distinct;
    }

    static boolean isUnnamed(String source) {
        return UNNAMED.matcher(source).matches();
    }

    /** A table's name for a file, without the endings of the file's. */
    static String table(String fileName) {
        String name = fileName.replaceFirst("(?i)(\\.[a-z]\\w*)?(\\.gz(ip)?)?$", "")
                .replaceAll("[^A-Za-z0-9-]+", "_")
                .replaceFirst("^[-_]+", "");
        name = name.substring(0, Math.min(name.length(), MAX_TABLE_LENGTH))
                .replaceFirst("(?i)(_+(offline|realtime)?)+$", "");
        return name.isEmpty() ? "sample" : name;
    }

    private static String clean(String source) {
        Matcher unnamed = UNNAMED.matcher(source);
        if (unnamed.matches()) {
            return "column_" + unnamed.group(1);
        }
        String name = source.replaceAll("[\\p{Cc}\\p{Cs}\\h\\v\\uFEFF]+", " ")
                .strip()
                .replaceFirst("(?i)^(winnow)\\$", "$1_");
        if (name.length() > MAX_LENGTH) {
            name = name.substring(0, name.offsetByCodePoints(MAX_LENGTH, -1)).strip();
        }
        return name.isEmpty() ? "unnamed" : name;
    }

    private static String numbered(String name, int first, Set<String> taken) {
        int number = first;
        while (!taken.add(fold(name + "_" + number))) {
            number++;
        }
        return name + "_" + number;
    }

    private static String fold(String name) {
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }
}
