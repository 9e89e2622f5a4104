package io.winnow.ingest.infer;

import io.winnow.table.config.ReadOptions.DateOrder;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a file's columns settle between them. A null is still open, or contradicted.
 *
 * @param needed the options that say so, where a value depends on one. The next file may not show it by itself
 */
record Conventions(@Nullable DateOrder order, @Nullable Character mark, Map<String, String> needed) {
    /** @param commaLikely whether cells are separated by semicolons, as they are where the comma is the decimal mark */
    static Conventions of(List<TextProfile> columns, boolean commaLikely) {
        List<Habit<DateOrder>> orders =
                columns.stream().flatMap(column -> column.orders().stream()).toList();
        List<Habit<Character>> marks =
                columns.stream().flatMap(column -> column.marks().stream()).toList();
        DateOrder order = only(common(orders, List.of(DateOrder.values())));
        Set<Character> possibleMarks = common(marks, List.of('.', ','));
        // 1.234 is how every program writes a fraction, so it needs a reason for doubt.
        boolean usual = possibleMarks.contains('.')
                && !commaLikely
                && marks.stream()
                        .noneMatch(habit -> String.valueOf(habit.ambiguous()).contains(","));
        Character mark = usual ? Character.valueOf('.') : only(possibleMarks);
        Map<String, String> needed = new LinkedHashMap<>();
        if (order != null && anyAmbiguous(orders)) {
            needed.put("dateOrder", order.name());
        }
        if (mark != null && anyAmbiguous(marks) && !usual) {
            needed.put("decimalMark", mark == '.' ? "point" : "comma");
        }
        return new Conventions(order, mark, needed);
    }

    static <T> boolean settles(Habit<T> habit, @Nullable T choice) {
        return choice != null && habit.possible().contains(choice);
    }

    private static <T> Set<T> common(List<Habit<T>> habits, List<T> alternatives) {
        Set<T> possible = new HashSet<>(alternatives);
        habits.forEach(habit -> possible.retainAll(habit.possible()));
        return possible;
    }

    private static <T> @Nullable T only(Set<T> possible) {
        return possible.size() == 1 ? possible.iterator().next() : null;
    }

    private static boolean anyAmbiguous(List<? extends Habit<?>> habits) {
        return habits.stream().anyMatch(habit -> habit.ambiguous() != null);
    }
}
