package io.winnow.ingest.read;

import io.winnow.table.config.Field;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the table's column for each name in one body, and remembers the names that have none. An exact match wins;
 * otherwise letter case and surrounding spaces do not count, and a space or hyphen stands for an underscore. A name
 * in several words also finds a column that runs them together.
 */
public final class ColumnMatcher {
    /** The index of a name that the schema lacks. */
    public static final int NONE = -1;

    private static final int REPORTED_NAMES = 100;
    private static final int REPORTED_NAME_LENGTH = 200;
    private static final Pattern SURROUNDING_SPACE = Pattern.compile("^[\\h\\v\\uFEFF]++|(?<![\\h\\v])[\\h\\v]++$");
    private static final Pattern SPACES = Pattern.compile("[\\h\\v]++");

    private final List<Field> fields;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, List<Integer>> loose = new HashMap<>();
    private final Map<String, Integer> met = new HashMap<>();
    private final Set<String> ignored = new LinkedHashSet<>();
    private @Nullable Consumer<String> listener;
    private boolean matched;

    public ColumnMatcher(List<Field> fields) {
        this.fields = fields;
        for (int index = 0; index < fields.size(); index++) {
            String name = fields.get(index).name();
            exact.put(name, index);
            loose.computeIfAbsent(fold(name), key -> new ArrayList<>()).add(index);
        }
    }

    /** A matcher of no columns, which refuses nothing and tells of each name at least once. */
    public static ColumnMatcher listening(Consumer<String> listener) {
        ColumnMatcher matcher = new ColumnMatcher(List.of());
        matcher.listener = listener;
        matcher.matched = true;
        return matcher;
    }

    public List<Field> fields() {
        return fields;
    }

    /** The index of the field for a name in the body, or {@link #NONE}. */
    public int match(String name, Supplier<String> position) {
        Integer known = met.get(name);
        if (known != null) {
            return known;
        }
        if (listener != null) {
            listener.accept(name);
        }
        int index = find(name, position);
        if (met.size() < Limits.COLUMNS && name.length() <= REPORTED_NAME_LENGTH) {
            met.put(name, index);
        }
        if (index != NONE) {
            matched = true;
        } else if (ignored.size() < REPORTED_NAMES) {
            ignored.add(name.length() > REPORTED_NAME_LENGTH ? Refusals.shorten(name, REPORTED_NAME_LENGTH) : name);
        }
        return index;
    }

    /** As {@link #match}, but the name is not remembered. */
    public int find(String name, Supplier<String> position) {
        Integer index = exact.get(name);
        if (index != null) {
            return index;
        }
        List<Integer> candidates = candidates(name);
        if (candidates == null) {
            return NONE;
        }
        if (candidates.size() > 1) {
            List<String> names =
                    candidates.stream().map(each -> fields.get(each).name()).toList();
            throw new WinnowException(
                    ErrorCode.INVALID_FILE,
                    position.get() + ": the name " + Refusals.quote(name) + " could mean any of the columns "
                            + Refusals.quoteAll(names) + ". Spell it exactly as the schema does.");
        }
        return candidates.get(0);
    }

    /** Whether the name could be a column's. */
    public boolean knows(String name) {
        return candidates(name) != null;
    }

    /** Whether the name can mean this field and no other. */
    public boolean means(String name, int index) {
        return Objects.equals(exact.get(name), index) || List.of(index).equals(candidates(name));
    }

    private @Nullable List<Integer> candidates(String name) {
        List<Integer> found = loose.get(fold(name));
        return found != null ? found : loose.get(fold(SPACES.matcher(name).replaceAll("")));
    }

    /**
     * Matches the names of a header. Those that are no column's may repeat.
     *
     * @param advice see {@link #requireMatch}
     */
    public int[] matchAll(List<String> names, String position, Supplier<String> advice) {
        if (names.size() > Limits.COLUMNS) {
            throw Limits.exceeded(position, Limits.COLUMNS, "columns");
        }
        List<String> labels = labels(names);
        int[] indexes =
                labels.stream().mapToInt(label -> match(label, () -> position)).toArray();
        // Repeats in a line that is no header at all would point to the wrong cause.
        requireMatch(advice);
        Map<Integer, String> firstSpellings = new HashMap<>();
        for (int at = 0; at < indexes.length; at++) {
            String label = labels.get(at);
            String earlier = indexes[at] == NONE ? null : firstSpellings.put(indexes[at], label);
            if (earlier != null) {
                throw duplicate(ErrorCode.INVALID_FILE, position, earlier, label);
            }
        }
        return indexes;
    }

    /** The names of a header as they are matched and reported. */
    public static List<String> labels(List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(at -> names.get(at).isBlank() ? "(unnamed column " + (at + 1) + ")" : names.get(at))
                .toList();
    }

    public static WinnowException duplicate(ErrorCode code, String position, String first, String second) {
        String problem = first.equals(second)
                ? "the name " + Refusals.quote(first) + " appears twice"
                : Refusals.quote(first) + " and " + Refusals.quote(second) + " name the same column";
        return new WinnowException(code, position + ": " + problem + ". Remove or rename one of them.");
    }

    /** @param advice the likely cause and its cure, in whole sentences */
    public void requireMatch(Supplier<String> advice) {
        if (!matched) {
            List<String> columns = fields.stream().map(Field::name).toList();
            throw new WinnowException(
                    ErrorCode.INVALID_FILE,
                    "No name in the body is a column of the table. " + advice.get() + " The body has "
                            + (ignored.isEmpty() ? "no names" : Refusals.quoteAll(ignored())) + "; the table has "
                            + Refusals.quoteAll(columns) + ".");
        }
    }

    public List<String> ignored() {
        return List.copyOf(ignored);
    }

    private static String fold(String name) {
        String trimmed = SURROUNDING_SPACE
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFC))
                .replaceAll("");
        return SPACES.matcher(trimmed).replaceAll("_").toLowerCase(Locale.ROOT).replace('-', '_');
    }
}
