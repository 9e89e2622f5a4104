package io.winnow.table.transform;

import io.winnow.table.transform.Expression.Kind;
import io.winnow.table.transform.Formula.Shape;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A function's arguments, while it is being bound. Its checks throw {@link IllegalArgumentException}. */
record Call(Expression expression, List<Formula> arguments) {
    String name() {
        return expression.text();
    }

    boolean has(int index) {
        return index < arguments.size();
    }

    /** An argument that must have one of the shapes, if its shape is known. */
    Formula argument(int index, Shape... shapes) {
        Formula argument = arguments.get(index);
        if (argument.shape() != Shape.ANY && !List.of(shapes).contains(argument.shape())) {
            throw refusal(index, shapes[0].words() + ", not " + describe(argument));
        }
        return argument;
    }

    /** Paths, patterns and zones are literals, so that a bad one is found when the table is saved. */
    String text(int index, String what) {
        Expression literal = expression.arguments().get(index);
        if (literal.kind() != Kind.TEXT || literal.text().isBlank()) {
            throw refusal(index, what + " in single quotes");
        }
        return literal.text();
    }

    long positive(int index) {
        String digits = expression.arguments().get(index).text();
        if (expression.arguments().get(index).kind() == Kind.COLUMN || !digits.matches("[1-9]\\d{0,8}")) {
            throw refusal(index, "a whole number from 1 to 999999999");
        }
        return Long.parseLong(digits);
    }

    IllegalArgumentException refusal(int index, String expected) {
        return new IllegalArgumentException("argument " + (index + 1) + " of " + name() + " must be " + expected);
    }

    Formula gives(Shape shape, Formula.Body body) {
        return new Formula(expression, shape, scope -> {
            try {
                return body.apply(scope);
            } catch (UnfitValueException e) {
                throw e.within(expression);
            }
        });
    }

    /** A function of one value, which gives null for null. */
    Formula maps(Formula input, Shape shape, BiFunction<Object, Scope, @Nullable Object> function) {
        return maps(input, shape, function, null);
    }

    /** As in Pinot, a default answers both a null and a value that this function cannot take. */
    Formula maps(
            Formula input,
            Shape shape,
            BiFunction<Object, Scope, @Nullable Object> function,
            Formula.@Nullable Body fallback) {
        return gives(shape, scope -> {
            Object value = input.evaluate(scope);
            Object result = null;
            try {
                result = value == null ? null : function.apply(value, scope);
            } catch (UnfitValueException e) {
                if (fallback == null || !e.allowsDefault()) {
                    throw e;
                }
            }
            return result != null || fallback == null || scope.nullIsUnknown() ? result : fallback.apply(scope);
        });
    }

    /** The default at this position, converted as the function's own results are, or null if there is none. */
    Formula.@Nullable Body fallback(int index, BiFunction<Object, Scope, @Nullable Object> convert) {
        if (!has(index)) {
            return null;
        }
        Formula.Body body = maps(arguments.get(index), Shape.ANY, convert).body();
        if (arguments.get(index).expression().columns().findAny().isEmpty()) {
            try {
                body.apply(Functions.plainScope());
            } catch (UnfitValueException e) {
                throw new IllegalArgumentException("the default of " + name() + " is unfit; " + e.getMessage(), e);
            }
        }
        return body;
    }

    static String describe(Formula formula) {
        Kind kind = formula.expression().kind();
        return kind == Kind.COLUMN || kind == Kind.CALL
                ? formula.expression().text() + ", which is " + formula.shape().words()
                : formula.shape().words();
    }
}
