package io.winnow.table.transform;

import static java.util.Objects.requireNonNull;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.Option;
import com.jayway.jsonpath.spi.json.JacksonJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import io.winnow.table.transform.Formula.Shape;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code jsonPath*} and {@code jsonFormat}. Paths are those of the library that Pinot uses. */
final class JsonFunctions {
    /** The library parses by recursion. */
    private static final int MAX_PATH_LENGTH = 1_000;

    private static final Configuration PATHS = Configuration.builder()
            .jsonProvider(new JacksonJsonProvider())
            .mappingProvider(new JacksonMappingProvider())
            .options(Option.SUPPRESS_EXCEPTIONS)
            .build();
    /** The library looks a path's function up only when a row reaches it. */
    private static final Pattern PATH_FUNCTION = Pattern.compile("\\.(\\w++)\\([^()]*+\\)\\s*+$");

    private static final Set<String> PATH_FUNCTIONS =
            Set.of("length", "size", "min", "max", "avg", "stddev", "sum", "keys", "concat", "first", "last", "index");

    private JsonFunctions() {}

    static void register(Functions.Registry functions) {
        functions.add("jsonPath", 2, 2, call -> extract(call, Shape.ANY, (value, scope) -> value));
        functions.add(
                "jsonPathString", 2, 3, call -> extract(call, Shape.TEXT, (value, scope) -> JsonTrees.text(value)));
        functions.add("jsonPathLong", 2, 3, call -> extract(call, Shape.NUMBER, JsonFunctions::toLong));
        functions.add("jsonPathDouble", 2, 3, call -> extract(call, Shape.NUMBER, JsonFunctions::toDouble));
        functions.add(
                "jsonPathExists", 2, 2, call -> extract(call, Shape.TRUTH, (value, scope) -> true, scope -> false));
        functions.add("jsonPathArray", 2, 2, call -> extract(call, Shape.LIST, JsonFunctions::toList));
        functions.add(
                "jsonPathArrayDefaultEmpty",
                2,
                2,
                call -> extract(call, Shape.LIST, JsonFunctions::toList, scope -> List.of()));
        functions.add(
                "jsonFormat", 1, 1, call -> call.maps(call.arguments().get(0), Shape.TEXT, JsonFunctions::format));
    }

    private static Formula extract(Call call, Shape shape, BiFunction<Object, Scope, @Nullable Object> convert) {
        return extract(call, shape, convert, call.fallback(2, convert));
    }

    private static Formula extract(
            Call call,
            Shape shape,
            BiFunction<Object, Scope, @Nullable Object> convert,
            Formula.@Nullable Body fallback) {
        JsonPath path = compile(call);
        return call.maps(
                call.argument(0, Shape.TEXT, Shape.LIST),
                shape,
                (value, scope) -> {
                    Object document = value instanceof String json ? scope.document(json) : value;
                    Object found = document == null ? null : read(path, document);
                    return found == null ? null : convert.apply(found, scope);
                },
                fallback);
    }

    private static JsonPath compile(Call call) {
        String path = call.text(1, "a path such as $.a.b[0]");
        if (path.length() > MAX_PATH_LENGTH) {
            throw call.refusal(1, "a path of at most " + MAX_PATH_LENGTH + " characters");
        }
        Matcher function = PATH_FUNCTION.matcher(path);
        if (function.find() && !PATH_FUNCTIONS.contains(function.group(1))) {
            throw call.refusal(1, "a path without the function " + function.group(1) + "()");
        }
        JsonPath compiled;
        try {
            compiled = JsonPath.compile(path);
        } catch (JsonPathException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException(notAPath(call, path), e);
        }
        // The library drops an unfinished last step without a word.
        if (path.stripTrailing().endsWith("[")) {
            throw new IllegalArgumentException(notAPath(call, path));
        }
        return compiled;
    }

    private static String notAPath(Call call, String path) {
        return call.name() + " cannot read the path " + path + "; expected one such as $.a.b[0] or $[''a b'']";
    }

    private static @Nullable Object read(JsonPath path, Object document) {
        try {
            Object found = path.read(document, PATHS);
            return found instanceof Set<?> keys ? List.copyOf(keys) : found;
        } catch (RuntimeException | StackOverflowError e) {
            // A path's filters and functions fail in their own ways on other types, and its patterns on long text.
            throw new UnfitValueException(document, "expected JSON that the path " + path.getPath() + " can read", e);
        }
    }

    private static @Nullable Object toLong(Object value, Scope scope) {
        Number number = Operands.number(value, scope);
        return number == null ? null : Operands.whole(number);
    }

    private static @Nullable Object toDouble(Object value, Scope scope) {
        Number number = Operands.number(value, scope);
        if (number != null && Operands.isFinite(number) && Double.isInfinite(number.doubleValue())) {
            throw new UnfitValueException(number, "expected a number that fits a DOUBLE");
        }
        return number == null ? null : number.doubleValue();
    }

    private static Object toList(Object value, Scope scope) {
        return value instanceof Collection ? value : List.of(value);
    }

    /** A CSV cell can hold an object only as text, so such text is not quoted a second time. */
    private static Object format(Object value, Scope scope) {
        if (value instanceof String text
                && (text.stripLeading().startsWith("{") || text.stripLeading().startsWith("["))) {
            try {
                return JsonTrees.write(requireNonNull(scope.document(text)));
            } catch (UnfitValueException e) {
                return JsonTrees.write(text);
            }
        }
        return JsonTrees.write(value);
    }
}
