package io.winnow.controller.cron;

import com.cronutils.model.field.CronField;
import com.cronutils.model.field.expression.And;
import com.cronutils.model.field.expression.Between;
import com.cronutils.model.field.expression.Every;
import com.cronutils.model.field.expression.FieldExpression;
import com.cronutils.model.field.expression.On;
import com.cronutils.model.field.value.SpecialChar;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * One parsed field, with its ranges and steps spelled out.
 *
 * @param numbers ascending, in the dialect's own numbering
 * @param specials the items with {@code L}, {@code W} or {@code #}
 */
record FieldValues(List<Integer> numbers, List<On> specials) {
    static FieldValues of(CronField field) {
        int min = field.getConstraints().getStartRange();
        int max = field.getConstraints().getEndRange();
        SortedSet<Integer> numbers = new TreeSet<>();
        List<On> specials = new ArrayList<>();
        FieldExpression whole = field.getExpression();
        for (FieldExpression item : whole instanceof And list ? list.getExpressions() : List.of(whole)) {
            if (item instanceof On on && on.getSpecialChar().getValue() != SpecialChar.NONE) {
                specials.add(on);
            } else if (item instanceof On on) {
                numbers.add(on.getTime().getValue());
            } else if (item instanceof Every every) {
                numbers.addAll(walk(every.getExpression(), every.getPeriod().getValue(), min, max));
            } else {
                numbers.addAll(walk(item, 1, min, max));
            }
        }
        return new FieldValues(List.copyOf(numbers), List.copyOf(specials));
    }

    /** A range whose end is below its start, such as {@code 22-2}, wraps round. */
    private static List<Integer> walk(FieldExpression range, int step, int min, int max) {
        int from = min;
        int to = max;
        if (range instanceof Between between) {
            from = (Integer) between.getFrom().getValue();
            to = (Integer) between.getTo().getValue();
        } else if (range instanceof On start) {
            from = start.getTime().getValue();
        }
        if (step < 1 || Math.min(from, to) < min || Math.max(from, to) > max) {
            throw new IllegalArgumentException("Values go from " + min + " to " + max + ", and a step is at least 1");
        }
        int cycle = max - min + 1;
        List<Integer> values = new ArrayList<>();
        for (int distance = 0; distance <= Math.floorMod(to - from, cycle); distance += step) {
            values.add(min + (from - min + distance) % cycle);
        }
        return values;
    }
}
