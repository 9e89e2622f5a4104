package io.winnow.controller.policy;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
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

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_.-]", "");
    }
}
