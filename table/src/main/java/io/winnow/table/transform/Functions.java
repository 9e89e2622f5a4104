package io.winnow.table.transform;

import io.winnow.table.value.Values;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Every function, under Pinot's name for it. Stored expressions hold these names, so none is ever removed. */
final class Functions {
    static final int MANY = Integer.MAX_VALUE;

    @FunctionalInterface
    interface Registry {
        void add(String name, int fewestArguments, int mostArguments, Function<Call, Formula> binder);
    }

    private record Definition(String name, int fewest, int most, Function<Call, Formula> binder) {}

    private static final Map<String, Definition> DEFINITIONS = definitions();

    private Functions() {}

    private static Map<String, Definition> definitions() {
        Map<String, Definition> definitions = new HashMap<>();
        Registry registry =
                (name, fewest, most, binder) -> definitions.put(fold(name), new Definition(name, fewest, most, binder));
        JsonFunctions.register(registry);
        TimeFunctions.register(registry);
        Conditions.register(registry);
        return Map.copyOf(definitions);
    }

    static String usualSpelling(String name) {
        return find(name).name();
    }

    static Formula bind(Call call) {
        Definition function = find(call.name());
        int count = call.arguments().size();
        if (count < function.fewest() || count > function.most()) {
            String range = function.most() == function.fewest()
                    ? ""
                    : function.most() == MANY ? " or more" : " to " + function.most();
            throw new IllegalArgumentException(function.name() + " takes " + function.fewest() + range
                    + (function.most() == 1 ? " argument" : " arguments") + ", not " + count);
        }
        return function.binder().apply(call);
    }

    static UnsupportedOperationException unknown(String name) {
        return new UnsupportedOperationException("there is no function " + name
                + "; use jsonPath*, jsonFormat, fromDateTime, toDateTime, toEpoch*, fromEpoch*, a comparison or a"
                + " column's name, or compute the value before sending the row");
    }

    /** For literals, whose meaning must not depend on how a file spells its values. */
    static Scope plainScope() {
        return new Scope((type, text) -> Values.fromText(type, 0, text));
    }

    private static Definition find(String name) {
        Definition function = DEFINITIONS.get(fold(name));
        if (function == null) {
            throw unknown(name);
        }
        return function;
    }

    private static String fold(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
