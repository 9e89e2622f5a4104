package io.winnow.table.transform;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed expression. It is stored as this tree, so opening a table needs no parser and knows no function.
 *
 * @param text a column's name, a literal's value, or a function's name in its usual spelling; operators are functions
 */
public record Expression(
        Kind kind,
        String text,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Expression> arguments) {
    public enum Kind {
        COLUMN,
        TEXT,
        NUMBER,
        BOOLEAN,
        NULL,
        CALL
    }

    public Expression(Kind kind, String text, @Nullable List<Expression> arguments) {
        this.kind = kind;
        this.text = text;
        this.arguments = arguments == null ? List.of() : List.copyOf(arguments);
    }

    /**
     * @throws IllegalArgumentException with a message that says what is wrong, and where
     * @throws UnsupportedOperationException if the text is sound, but needs a function that does not exist here
     */
    public static Expression parse(String text) {
        return new ExpressionParser(text).parse();
    }

    static Expression leaf(Kind kind, String text) {
        return new Expression(kind, text, List.of());
    }

    static Expression call(String function, Expression... arguments) {
        return new Expression(Kind.CALL, function, List.of(arguments));
    }

    /** The names that it reads, with repeats. */
    public Stream<String> columns() {
        return kind == Kind.COLUMN ? Stream.of(text) : arguments.stream().flatMap(Expression::columns);
    }
}
