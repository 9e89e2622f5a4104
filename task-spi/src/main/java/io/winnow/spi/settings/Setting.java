package io.winnow.spi.settings;

import io.winnow.spi.data.RowPredicate;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of one setting: its key, type, default and meaning. A key may have placeholders, as in {@code
 * <level>.bucketTimePeriod}, and then stands for every key that has some name in their place.
 */
public final class Setting<T> {
    private static final Pattern PLACEHOLDER = Pattern.compile("<\\w+>");

    private final Pattern keys;
    private final String key;
    private final String type;
    private final String description;
    private final Function<String, T> parser;
    private final @Nullable String defaultText;

    private Setting(
            String key, String type, String description, Function<String, T> parser, @Nullable String defaultText) {
        this.key = key;
        this.keys = Pattern.compile(
                Arrays.stream(PLACEHOLDER.split(key, -1)).map(Pattern::quote).collect(Collectors.joining("(.+?)")));
        this.type = type;
        this.description = description;
        this.parser = parser;
        this.defaultText = defaultText;
    }

    /**
     * A setting of any type, with no default.
     *
     * @param type a word or two for the reference page
     * @param parser throws {@link IllegalArgumentException}, saying what it expected, on text that it cannot use
     */
    public static <T> Setting<T> of(String key, String type, String description, Function<String, T> parser) {
        return new Setting<>(key, type, description, parser, null);
    }

    public static Setting<String> text(String key, String description) {
        return of(key, "text", description, text -> text);
    }

    public static Setting<Boolean> flag(String key, String description) {
        return of(key, "true or false", description, text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException("expected true or false");
        });
    }

    /** A whole number from {@code min} to {@code max}, both included. */
    public static Setting<Long> number(String key, long min, long max, String description) {
        String range = max == Long.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max;
        return of(key, "whole number", description, text -> {
            if (text.matches("[+-]?\\d{1,19}")) {
                BigInteger value = new BigInteger(text);
                if (value.bitLength() < Long.SIZE && value.longValue() >= min && value.longValue() <= max) {
                    return value.longValue();
                }
            }
            throw new IllegalArgumentException("expected a whole number " + range);
        });
    }

    /** A period of zero or more. */
    public static Setting<Duration> period(String key, String description) {
        return of(key, "period", description, text -> {
            Duration period = Units.parsePeriod(text);
            if (period.isNegative()) {
                throw new IllegalArgumentException("expected a period of 0s or more");
            }
            return period;
        });
    }

    /** The name of one of the constants, in any case. */
    public static <E extends Enum<E>> Setting<E> choice(String key, Class<E> type, String description) {
        List<E> choices = List.of(type.getEnumConstants());
        return of(
                key,
                choices.stream().map(Enum::name).collect(Collectors.joining(", ")),
                description,
                text -> choices.stream()
                        .filter(choice -> choice.name().equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("expected one of " + choices)));
    }

    /** A size in bytes. */
    public static Setting<Long> size(String key, String description) {
        return of(key, "size", description, Units::parseSize);
    }

    /** A condition on a row, in SQL. */
    public static Setting<RowPredicate> predicate(String key, String description) {
        return of(key, "SQL condition", description, RowPredicate.Sql::new);
    }

    /** Column names, separated by commas. */
    public static Setting<List<String>> columns(String key, String description) {
        return of(key, "list of columns", description, text -> {
            List<String> names = Arrays.stream(text.split(","))
                    .map(String::strip)
                    .filter(name -> !name.isEmpty())
                    .toList();
            if (Set.copyOf(names).size() < names.size()) {
                throw new IllegalArgumentException("expected each column once");
            }
            return names;
        });
    }

    /** This setting with a default, written as a user would write it. */
    public Setting<T> withDefault(String text) {
        parse(text);
        return new Setting<>(key, type, description, parser, text);
    }

    public String key() {
        return key;
    }

    public String type() {
        return type;
    }

    public String description() {
        return description;
    }

    public Optional<String> defaultText() {
        return Optional.ofNullable(defaultText);
    }

    /** The names that a key has in place of this setting's placeholders, or empty if it is not one of its keys. */
    public Optional<List<String>> namesIn(String givenKey) {
        Matcher matcher = keys.matcher(givenKey);
        return matcher.matches()
                ? Optional.of(IntStream.rangeClosed(1, matcher.groupCount())
                        .mapToObj(matcher::group)
                        .toList())
                : Optional.empty();
    }

    /** The key with these names in place of its first placeholders. */
    public String keyFor(String... names) {
        Iterator<String> next = List.of(names).iterator();
        return PLACEHOLDER
                .matcher(key)
                .replaceAll(found -> Matcher.quoteReplacement(next.hasNext() ? next.next() : found.group()));
    }

    /** @throws InvalidSettingException naming the key and the text */
    public T parse(String text) {
        return parse(key, text);
    }

    T parse(String givenKey, String text) {
        try {
            return parser.apply(text.strip());
        } catch (IllegalArgumentException e) {
            throw new InvalidSettingException(givenKey + " is \"" + text + "\": " + e.getMessage());
        }
    }
}
