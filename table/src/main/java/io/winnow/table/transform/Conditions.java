package io.winnow.table.transform;

import io.winnow.table.transform.Expression.Kind;
import io.winnow.table.transform.Formula.Body;
import io.winnow.table.transform.Formula.Shape;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Comparisons and SQL's three-valued logic, in which null is unknown. */
final class Conditions {
    private Conditions() {}

    static void register(Functions.Registry functions) {
        comparison(functions, "equals", order -> order == 0);
        comparison(functions, "notEquals", order -> order != 0);
        comparison(functions, "lessThan", order -> order < 0);
        comparison(functions, "lessThanOrEqual", order -> order <= 0);
        comparison(functions, "greaterThan", order -> order > 0);
        comparison(functions, "greaterThanOrEqual", order -> order >= 0);
        functions.add(
                "between",
                3,
                3,
                call -> call.gives(
                        Shape.TRUTH,
                        junction(
                                false,
                                List.of(
                                        compare(call, 1, order -> order >= 0),
                                        compare(call, 2, order -> order <= 0)))));
        functions.add("in", 2, Functions.MANY, call -> call.gives(Shape.TRUTH, in(call)));
        functions.add("notIn", 2, Functions.MANY, call -> call.gives(Shape.TRUTH, not(in(call))));
        functions.add("isNull", 1, 1, call -> call.gives(Shape.TRUTH, isNull(call)));
        functions.add("isNotNull", 1, 1, call -> call.gives(Shape.TRUTH, not(isNull(call))));
        functions.add("and", 2, Functions.MANY, call -> call.gives(Shape.TRUTH, junction(false, conditions(call))));
        functions.add("or", 2, Functions.MANY, call -> call.gives(Shape.TRUTH, junction(true, conditions(call))));
        functions.add(
                "not",
                1,
                1,
                call -> call.gives(Shape.TRUTH, not(conditions(call).get(0))));
        functions.add("strcmp", 2, 2, Conditions::strcmp);
    }

    private static void comparison(Functions.Registry functions, String name, IntPredicate test) {
        functions.add(name, 2, 2, call -> call.gives(Shape.TRUTH, compare(call, 1, test)));
    }

    private static List<Body> conditions(Call call) {
        return IntStream.range(0, call.arguments().size())
                .mapToObj(index -> call.argument(index, Shape.TRUTH).body())
                .toList();
    }

    private static Body in(Call call) {
        return junction(
                true,
                IntStream.range(1, call.arguments().size())
                        .mapToObj(index -> compare(call, index, order -> order == 0))
                        .toList());
    }

    private static Body isNull(Call call) {
        Formula input = call.arguments().get(0);
        return scope -> {
            if (input.evaluate(scope) != null) {
                return false;
            }
            return scope.nullIsUnknown() ? null : Boolean.TRUE;
        };
    }

    private static Body not(Body condition) {
        return scope -> {
            Boolean truth = Operands.truth(condition.apply(scope), scope);
            return truth == null ? null : Boolean.valueOf(!truth);
        };
    }

    /** Stops at the first operand that has the deciding value, so that one condition can guard the next. */
    private static Body junction(boolean deciding, List<Body> operands) {
        return scope -> {
            Boolean result = !deciding;
            for (Body operand : operands) {
                Boolean truth = Operands.truth(operand.apply(scope), scope);
                if (truth == null) {
                    result = null;
                } else if (truth == deciding) {
                    return deciding;
                }
            }
            return result;
        };
    }

    private static Formula strcmp(Call call) {
        Formula second = call.argument(1, Shape.TEXT, Shape.NUMBER);
        return call.maps(call.argument(0, Shape.TEXT, Shape.NUMBER), Shape.NUMBER, (value, scope) -> {
            Object other = second.evaluate(scope);
            return other == null ? null : Long.valueOf(Operands.single(value).compareTo(Operands.single(other)));
        });
    }

    /** Compares the first argument with the one at this index. */
    private static Body compare(Call call, int index, IntPredicate test) {
        Formula first = call.arguments().get(0);
        Formula second = call.arguments().get(index);
        Body left = side(call, first, second);
        Body right = side(call, second, first);
        boolean textual = isWordFor(first, second) || isWordFor(second, first);
        boolean untyped = first.shape() == Shape.ANY && second.shape() == Shape.ANY;
        return scope -> {
            Object one = left.apply(scope);
            Object other = right.apply(scope);
            Integer order = one == null || other == null ? null : order(one, other, textual, untyped, scope);
            return order == null ? null : Boolean.valueOf(test.test(order));
        };
    }

    private static boolean isWordFor(Formula formula, Formula other) {
        return formula.expression().kind() == Kind.TEXT
                && other.shape() == Shape.ANY
                && !Operands.isNumeric(formula.expression().text());
    }

    /** A literal takes the type of what it is compared with, so one that cannot is refused before any row is seen. */
    private static Body side(Call call, Formula formula, Formula other) {
        if (formula.shape() == Shape.LIST) {
            throw new IllegalArgumentException(call.name() + " compares single values, not " + Call.describe(formula));
        }
        if (formula.expression().kind() == Kind.NULL) {
            throw new IllegalArgumentException("a comparison with NULL is never true; write IS NULL or IS NOT NULL");
        }
        if (formula.expression().kind() != Kind.TEXT) {
            return formula.body();
        }
        String text = formula.expression().text();
        try {
            Object literal = switch (other.shape()) {
                case NUMBER -> Operands.number(text, Functions.plainScope());
                case TIME -> Operands.time(text, Functions.plainScope());
                case TRUTH -> Operands.truth(text, Functions.plainScope());
                case ANY, TEXT, LIST -> text;
            };
            return scope -> literal;
        } catch (UnfitValueException e) {
            throw new IllegalArgumentException(
                    call.name() + " cannot compare '" + text + "' with " + Call.describe(other), e);
        }
    }

    /**
     * @param textual whether an untyped side meets a quoted word, beside which a number or a truth is only its text
     * @param untyped whether neither side has a declared type, so that digits on both may be numbers from a CSV file
     */
    private static @Nullable Integer order(Object left, Object right, boolean textual, boolean untyped, Scope scope) {
        if (left instanceof Temporal || right instanceof Temporal) {
            return naturalOrder(Operands.time(left, scope), Operands.time(right, scope));
        }
        if (!textual && (left instanceof Number || right instanceof Number)) {
            return numericOrder(Operands.number(left, scope), Operands.number(right, scope));
        }
        if (!textual && (left instanceof Boolean || right instanceof Boolean)) {
            return naturalOrder(Operands.truth(left, scope), Operands.truth(right, scope));
        }
        String one = Operands.single(left);
        String other = Operands.single(right);
        if (left instanceof UUID || right instanceof UUID) {
            return one.compareToIgnoreCase(other);
        }
        return untyped || textual ? looseOrder(one, other, untyped, scope) : Integer.valueOf(one.compareTo(other));
    }

    /** Text of no declared type may be a number or a date as its file spells them. */
    private static @Nullable Integer looseOrder(String one, String other, boolean untyped, Scope scope) {
        if (one.equals(other)) {
            return 0;
        }
        if (untyped && Operands.isSpelledNumber(one) && Operands.isSpelledNumber(other)) {
            return numericOrder(Operands.number(one, scope), Operands.number(other, scope));
        }
        if (Operands.areUnlikeDates(one, other) || Operands.areUnlikeDates(other, one)) {
            return naturalOrder(Operands.time(one, scope), Operands.time(other, scope));
        }
        return one.compareTo(other);
    }

    private static <T extends Comparable<T>> @Nullable Integer naturalOrder(@Nullable T left, @Nullable T right) {
        return left == null || right == null ? null : Integer.valueOf(left.compareTo(right));
    }

    /** NaN is above every number and equal to itself, as in a sorted column. */
    private static @Nullable Integer numericOrder(@Nullable Number left, @Nullable Number right) {
        if (left == null || right == null) {
            return null;
        }
        if (left instanceof Long && right instanceof Long) {
            return Long.compare(left.longValue(), right.longValue());
        }
        return Operands.isFinite(left) && Operands.isFinite(right)
                ? Operands.decimal(left).compareTo(Operands.decimal(right))
                : Double.compare(left.doubleValue(), right.doubleValue());
    }
}
