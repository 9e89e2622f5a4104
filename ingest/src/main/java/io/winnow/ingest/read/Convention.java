package io.winnow.ingest.read;

import io.winnow.table.config.Field;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A choice that the writer of a body made once, such as the order of day and month, as far as its values show it.
 * 25/04/2024 settles 03/04/2024. Values that contradict each other are harmless until one is read by their word.
 *
 * @param <T> the alternatives
 */
final class Convention<T> {
    private final Set<T> possible;
    private final String subject;
    private final String remedy;

    /** The value that last ruled an alternative out. */
    private String witness = "";

    private @Nullable Set<T> lastShown;

    /** A value whose reading depended on the choice. */
    private @Nullable String dependent;

    /** Taken for want of a sign. It settles no value that has no usual reading of its own. */
    private @Nullable T assumed;

    /**
     * @param subject what is chosen, such as "decimal mark"
     * @param remedy the options that settle it, as a sentence
     */
    Convention(Collection<T> alternatives, String subject, String remedy) {
        possible = new LinkedHashSet<>(alternatives);
        this.subject = subject;
        this.remedy = remedy;
    }

    /** Notes a value that can be read only in these ways. */
    void show(Field field, String text, Set<T> ways) {
        // Showing the same again rules nothing out, and most values of a body do.
        if (ways.equals(lastShown)) {
            return;
        }
        lastShown = ways;
        if (possible.retainAll(ways)) {
            if (dependent != null && (possible.isEmpty() || (assumed != null && !possible.contains(assumed)))) {
                throw new BadValueException(
                        field,
                        Refusals.quote(text) + " has another " + subject + " than the values before it, so "
                                + Refusals.quote(dependent) + " is ambiguous. " + remedy);
            }
            witness = text;
        }
    }

    /**
     * The value or, while its readings differ, an {@link Undecided}.
     *
     * @param readings what the text means under each alternative that can read it; not empty
     * @param usual gives the alternative to take if the body shows none, or null to refuse the value then
     */
    Object read(Field field, String text, Map<T, ?> readings, Supplier<@Nullable T> usual) {
        show(field, text, readings.keySet());
        if (Set.copyOf(readings.values()).size() == 1) {
            return readings.values().iterator().next();
        }
        Undecided value = new Undecided(last -> decide(field, text, readings, usual.get(), last));
        Object decided = value.decide(false);
        return decided == null ? value : decided;
    }

    private @Nullable Object decide(Field field, String text, Map<T, ?> readings, @Nullable T usual, boolean last) {
        if (possible.isEmpty()) {
            throw ambiguous(field, text, readings, "the " + subject + " changes at " + Refusals.quote(witness));
        }
        if (possible.stream().map(readings::get).distinct().count() == 1) {
            dependent = text;
            return readings.get(possible.iterator().next());
        }
        if (usual != null && (last || assumed != null)) {
            assumed = usual;
            dependent = text;
            return readings.get(usual);
        }
        if (last) {
            throw ambiguous(field, text, readings, "no value near it shows the " + subject);
        }
        return null;
    }

    private BadValueException ambiguous(Field field, String text, Map<T, ?> readings, String why) {
        String meanings = String.join(
                " or ",
                readings.values().stream()
                        .map(reading -> reading.toString().replace("T00:00:00Z", ""))
                        .distinct()
                        .toList());
        return new BadValueException(
                field, Refusals.quote(text) + " could be " + meanings + ", and " + why + ". " + remedy);
    }
}
