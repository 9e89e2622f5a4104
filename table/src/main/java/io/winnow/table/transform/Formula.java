package io.winnow.table.transform;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that is checked against a row's layout, and ready to run. Immutable. */
public record Formula(Expression expression, Shape shape, Body body) {
    /** What is known of the values before any row is seen. */
    public enum Shape {
        ANY("any value"),
        TEXT("text"),
        NUMBER("a number"),
        TIME("a time"),
        TRUTH("true or false"),
        LIST("a list");

        private final String words;

        Shape(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    @FunctionalInterface
    public interface Body {
        @Nullable
        Object apply(Scope scope);
    }

    /**
     * @param layout has a field for each name that the expression reads
     * @throws IllegalArgumentException if a call's arguments can never do
     */
    public static Formula of(Expression expression, List<Field> layout) {
        String text = expression.text();
        return switch (expression.kind()) {
            case COLUMN -> column(expression, layout);
            case TEXT -> constant(expression, Shape.TEXT, text);
            case NUMBER -> constant(expression, Shape.NUMBER, number(text));
            case BOOLEAN -> constant(expression, Shape.TRUTH, Boolean.valueOf(text));
            case NULL -> constant(expression, Shape.ANY, null);
            case CALL ->
                Functions.bind(new Call(
                        expression,
                        expression.arguments().stream()
                                .map(argument -> asArgument(of(argument, layout)))
                                .toList()));
        };
    }

    /** @throws UnfitValueException if a function cannot take one of the row's values */
    public @Nullable Object evaluate(Scope scope) {
        return body.apply(scope);
    }

    /** Whether the value is true, as opposed to false or null. */
    public boolean holds(Scope scope) {
        return Boolean.TRUE.equals(Operands.truth(evaluate(scope), scope));
    }

    /** Whether its values can be read as true or false. */
    public boolean canBeCondition() {
        return shape == Shape.TRUTH || shape == Shape.ANY;
    }

    /** Older Parquet writers do not mark their strings, so a function takes bytes of no declared type as text. */
    private static Formula asArgument(Formula formula) {
        if (formula.shape != Shape.ANY || formula.expression.kind() != Expression.Kind.COLUMN) {
            return formula;
        }
        return new Formula(formula.expression, Shape.ANY, scope -> {
            Object value = formula.evaluate(scope);
            return value instanceof Bytes bytes ? Operands.text(bytes) : value;
        });
    }

    private static Formula constant(Expression expression, Shape shape, @Nullable Object value) {
        return new Formula(expression, shape, scope -> value);
    }

    private static Number number(String text) {
        try {
            BigDecimal number = JsonTrees.decimal(text);
            return number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE
                    ? (Number) number.longValue()
                    : number;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("expected a number with fewer digits, or a smaller exponent", e);
        }
    }

    private static Formula column(Expression expression, List<Field> layout) {
        int index = layout.stream().map(Field::name).toList().indexOf(expression.text());
        Field field = layout.get(index);
        if (field.type() == DataType.JSON && !field.multiValue()) {
            return new Formula(
                    expression,
                    Shape.ANY,
                    scope -> scope.value(index) instanceof String json ? scope.document(json) : null);
        }
        return new Formula(expression, shapeOf(field), scope -> scope.value(index));
    }

    private static Shape shapeOf(Field field) {
        if (field.multiValue()) {
            return Shape.LIST;
        }
        return switch (field.type()) {
            case INT, LONG, FLOAT, DOUBLE, BIG_DECIMAL -> Shape.NUMBER;
            case BOOLEAN -> Shape.TRUTH;
            case TIMESTAMP -> Shape.TIME;
            case STRING, JSON, BYTES, UUID -> field.takesAnyValue() ? Shape.ANY : Shape.TEXT;
        };
    }
}
