package io.winnow.table.transform;

import io.winnow.table.transform.Expression.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the part of Pinot's SQL that transforms and filters use, by recursive descent. */
final class ExpressionParser {
    static final int MAX_LENGTH = 10_000;
    static final int MAX_DEPTH = 32;

    private static final Pattern GROOVY = Pattern.compile("\\s*groovy\\s*\\(", Pattern.CASE_INSENSITIVE);
    private static final Pattern WORD = Pattern.compile("[\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*+");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");
    private static final Pattern COMPARISON = Pattern.compile("<=|>=|<>|!=|[=<>]");
    private static final Pattern ARITHMETIC = Pattern.compile("[-+*/%]|\\|\\|");
    private static final Map<String, String> COMPARISONS = Map.of(
            "=", "equals",
            "!=", "notEquals",
            "<>", "notEquals",
            "<", "lessThan",
            "<=", "lessThanOrEqual",
            ">", "greaterThan",
            ">=", "greaterThanOrEqual");
    private static final Set<String> KEYWORDS = Set.of("AND", "OR", "NOT", "IN", "BETWEEN", "IS");

    private final String text;
    private int at;
    private int depth;

    ExpressionParser(String text) {
        this.text = text;
    }

    Expression parse() {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException(
                    String.format(Locale.ROOT, "expected an expression of at most %,d characters", MAX_LENGTH));
        }
        if (GROOVY.matcher(text).lookingAt()) {
            throw Functions.unknown("Groovy");
        }
        Expression expression = or();
        if (skipSpace() < text.length()) {
            throw expected("the end of the expression");
        }
        return expression;
    }

    private Expression or() {
        return nested(() -> chain("or", () -> chain("and", this::not)));
    }

    private Expression nested(Supplier<Expression> inner) {
        if (depth++ > MAX_DEPTH) {
            throw new IllegalArgumentException("expected at most " + MAX_DEPTH + " levels of calls and parentheses");
        }
        Expression expression = inner.get();
        depth--;
        return expression;
    }

    /** One call for the whole chain, so that its length adds no depth. */
    private Expression chain(String operator, Supplier<Expression> operand) {
        List<Expression> operands = new ArrayList<>();
        do {
            operands.add(operand.get());
        } while (keyword(operator));
        return operands.size() == 1 ? operands.get(0) : new Expression(Kind.CALL, operator, operands);
    }

    private Expression not() {
        return keyword("not") ? Expression.call("not", nested(this::not)) : predicate();
    }

    private Expression predicate() {
        Expression left = operand();
        String comparison = COMPARISONS.get(take(COMPARISON));
        if (comparison != null) {
            return Expression.call(comparison, left, operand());
        }
        if (keyword("is")) {
            String function = keyword("not") ? "isNotNull" : "isNull";
            require(keyword("null"), "NULL");
            return Expression.call(function, left);
        }
        boolean negated = keyword("not");
        if (keyword("in")) {
            require(symbol('('), "a list in ( )");
            List<Expression> arguments = new ArrayList<>(List.of(left));
            arguments.addAll(arguments());
            return new Expression(Kind.CALL, negated ? "notIn" : "in", arguments);
        }
        if (keyword("between")) {
            Expression low = operand();
            require(keyword("and"), "AND");
            Expression between = Expression.call("between", left, low, operand());
            return negated ? Expression.call("not", between) : between;
        }
        if (keyword("like")) {
            throw Functions.unknown("LIKE");
        }
        require(!negated, "IN or BETWEEN");
        return left;
    }

    private Expression operand() {
        Expression operand = primary();
        String operator = take(ARITHMETIC);
        if (!operator.isEmpty()) {
            throw new UnsupportedOperationException("there is no operator " + operator
                    + "; if it is part of a column's name, put the name in double quotes");
        }
        if (symbol('.') || symbol('[')) {
            throw new IllegalArgumentException("read a nested value with jsonPath(column, '$.name'), and put a"
                    + " column's name in double quotes if it has a dot or a bracket");
        }
        return operand;
    }

    private Expression primary() {
        if (symbol('(')) {
            Expression inner = or();
            require(symbol(')'), "a )");
            return inner;
        }
        if (symbol('\'')) {
            return Expression.leaf(Kind.TEXT, quoted('\''));
        }
        if (symbol('"')) {
            return Expression.leaf(Kind.COLUMN, quoted('"'));
        }
        String number = take(NUMBER);
        return number.isEmpty() ? named() : Expression.leaf(Kind.NUMBER, number);
    }

    private Expression named() {
        int start = skipSpace();
        String word = take(WORD);
        if (!word.isEmpty() && symbol('(')) {
            String function = Functions.usualSpelling(word);
            return new Expression(Kind.CALL, function, symbol(')') ? List.of() : arguments());
        }
        String upper = word.toUpperCase(Locale.ROOT);
        if (word.isEmpty() || KEYWORDS.contains(upper)) {
            at = start;
            throw expected("a column, a function, a number or text in single quotes");
        }
        return switch (upper) {
            case "TRUE", "FALSE" -> Expression.leaf(Kind.BOOLEAN, word.toLowerCase(Locale.ROOT));
            case "NULL" -> Expression.leaf(Kind.NULL, "null");
            case "CASE" -> throw Functions.unknown("CASE");
            default -> Expression.leaf(Kind.COLUMN, word);
        };
    }

    private List<Expression> arguments() {
        List<Expression> arguments = new ArrayList<>();
        do {
            arguments.add(or());
        } while (symbol(','));
        require(symbol(')'), "a comma or a )");
        return arguments;
    }

    /** The opening quote has been read. Two quotes stand for one. */
    private String quoted(char quote) {
        int opening = at;
        StringBuilder value = new StringBuilder();
        for (int end = text.indexOf(quote, at); end >= 0; end = text.indexOf(quote, at)) {
            value.append(text, at, end);
            at = end + 1;
            if (at == text.length() || text.charAt(at) != quote) {
                return value.toString();
            }
            value.append(text.charAt(at++));
        }
        throw new IllegalArgumentException("the quote at character " + opening + " is never closed");
    }

    private boolean keyword(String keyword) {
        int start = at;
        if (take(WORD).equalsIgnoreCase(keyword)) {
            return true;
        }
        at = start;
        return false;
    }

    private boolean symbol(char symbol) {
        if (skipSpace() == text.length() || text.charAt(at) != symbol) {
            return false;
        }
        at++;
        return true;
    }

    /** Empty if the next token is something else. */
    private String take(Pattern token) {
        Matcher matcher = token.matcher(text).region(skipSpace(), text.length());
        if (!matcher.lookingAt()) {
            return "";
        }
        at = matcher.end();
        return matcher.group();
    }

    private int skipSpace() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private void require(boolean found, String what) {
        if (!found) {
            throw expected(what);
        }
    }

    private IllegalArgumentException expected(String what) {
        return new IllegalArgumentException("expected " + what
                + (skipSpace() == text.length()
                        ? " at its end"
                        : " at character " + (at + 1) + ", but found " + Character.toString(text.codePointAt(at))));
    }
}
