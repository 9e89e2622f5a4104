package io.winnow.controller.policy;

import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a mistyped one was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** A name that differs only in case, separators or a slip or two of the keyboard. */
    public static Optional<String> nearest(String given, Set<String> names) {
        ToLongFunction<String> distance =
                name -> new LevenshteinDistance(name.length() < 16 ? 2 : 3).apply(letters(name), letters(given));
        return names.stream().filter(name -> distance.applyAsLong(name) >= 0).min(Comparator.comparingLong(distance));
    }

    /** The key that an undeclared one was meant to be: it is misspelt, or lacks a prefix, or has one too many. */
    public static Optional<String> setting(String key, String value, List<Setting<?>> declared) {
        String last = lastPart(key);
        String prefix = key.substring(0, key.length() - last.length());
        Set<String> spellings = declared.stream()
                .flatMap(setting -> Stream.of(setting.key(), prefix + lastPart(setting.key()))
                        .filter(spelling -> setting.namesIn(spelling).isPresent()))
                .collect(Collectors.toCollection(TreeSet::new));
        return nearest(key, spellings)
                .or(() -> declared.stream()
                        .flatMap(setting -> Stream.of(setting.key().replaceFirst("\\..*", ".") + key)
                                .filter(whole -> whole.startsWith("<")
                                        && lastPart(setting.key()).equals(last)
                                        && setting.namesIn(whole).isPresent()))
                        .findFirst())
                // Pinot's push.mode is no mistake for mode, as its value shows.
                .or(() -> declared.stream()
                        .filter(setting -> setting.key().equals(last) && takes(setting, value))
                        .map(Setting::key)
                        .findFirst());
    }

    private static String lastPart(String key) {
        return key.substring(key.lastIndexOf('.') + 1);
    }

    private static boolean takes(Setting<?> setting, String value) {
        try {
            setting.parse(value);
            return true;
        } catch (InvalidSettingException e) {
            return false;
        }
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_.-]", "");
    }
}
