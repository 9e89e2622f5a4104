package io.winnow.table.config;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.DataType;
import io.winnow.table.config.RowTransforms.Step;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.transform.Expression;
import io.winnow.table.transform.Formula;
import io.winnow.table.transform.Formula.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads transforms and the filter, and refuses whatever can be seen to fail before a row arrives. */
final class TransformParser {
    /** A chain of transforms is ordered by recursion. */
    private static final int MAX_CHAIN = 100;

    private static final String FUNCTION = "transformFunction";
    private static final Set<String> EQUALITIES = Set.of("equals", "notEquals", "in", "notIn");
    private static final Set<String> WITH_PATTERN = Set.of("fromDateTime", "toDateTime");

    /** An expression, and the setting to blame for it. */
    private record Declared(Section section, String key, Expression expression) {
        static Declared of(Section section, String key) {
            String text = section.requiredText(key, "an expression such as jsonPathString(payload, '$.name')");
            return new Declared(section, key, blaming(section, key, () -> Expression.parse(text)));
        }

        Formula bind(List<Field> layout) {
            return blaming(section, key, () -> Formula.of(expression, layout));
        }
    }

    private final Schema schema;
    private final Map<String, Declared> declared = new LinkedHashMap<>();
    private final Map<String, Step> ordered = new LinkedHashMap<>();
    private final Map<String, Integer> chains = new HashMap<>();

    private TransformParser(Schema schema) {
        this.schema = schema;
    }

    static RowTransforms parse(Section ingestion, Schema schema) {
        TransformParser parser = new TransformParser(schema);
        List<Section> configs = ingestion.sections("transformConfigs");
        if (configs.size() > SchemaParser.MAX_FIELDS) {
            throw ingestion.invalid("transformConfigs", "expected at most " + SchemaParser.MAX_FIELDS + " transforms");
        }
        for (Section config : configs) {
            String column = config.requiredText("columnName", "the name of the column to fill");
            if (parser.declared.put(column, Declared.of(config, FUNCTION)) != null) {
                throw config.invalid("columnName", "another transform fills that column; keep one of them");
            }
        }
        parser.addThoseOfSchema();
        Section filter = ingestion.section("filterConfig");
        return parser.resolve(filter.has("filterFunction") ? Declared.of(filter, "filterFunction") : null);
    }

    /** Checks the fields' own transforms, which every table of the schema will run. */
    static void check(Schema schema) {
        TransformParser parser = new TransformParser(schema);
        parser.addThoseOfSchema();
        parser.resolve(null);
    }

    /** As in Pinot, the table's transform of a column takes the place of the schema's. */
    private void addThoseOfSchema() {
        if (!schema.source().isObject()) {
            return;
        }
        Section root = Section.root(schema.source(), ErrorCode.INVALID_SCHEMA);
        for (Field.Role role : Field.Role.values()) {
            for (Section spec : root.sections(SchemaParser.listOf(role))) {
                if (spec.has(FUNCTION)) {
                    declared.putIfAbsent(spec.requiredText("name", "a name"), Declared.of(spec, FUNCTION));
                }
            }
        }
    }

    private RowTransforms resolve(@Nullable Declared filter) {
        List<Declared> all = Stream.concat(declared.values().stream(), Stream.ofNullable(filter))
                .toList();
        List<String> read = all.stream()
                .flatMap(each -> each.expression().columns())
                .distinct()
                .toList();
        declared.forEach((column, transform) -> {
            if (schema.find(column).isEmpty() && !read.contains(column)) {
                throw transform
                        .section()
                        .invalid(
                                "columnName",
                                "the schema has no such column for the transform to fill, and no other expression"
                                        + " reads it; remove the transform, or name one of "
                                        + Names.list(schema.fields()));
            }
        });
        all.forEach(this::checkNames);
        declared.keySet().forEach(column -> order(column, new ArrayList<>()));

        RowTransforms transforms =
                new RowTransforms(List.copyOf(ordered.values()), filter == null ? null : filter.expression());
        List<Field> layout = transforms.layout(schema);
        declared.forEach((column, transform) -> {
            Formula formula = transform.bind(layout);
            schema.find(column).ifPresent(field -> checkFits(transform, formula.shape(), field));
        });
        if (filter != null && !filter.bind(layout).canBeCondition()) {
            throw filter.section().invalid(filter.key(), "expected a condition, such as status = 'test'");
        }
        all.forEach(each -> warnOfUnquotedText(each, each.expression()));
        all.forEach(each -> warnOfSlips(each, each.expression()));
        return transforms;
    }

    /** Such a pattern is Joda's all the same, and Pinot takes it, so it is not refused. */
    private static void warnOfSlips(Declared reader, Expression expression) {
        if (expression.kind() == Expression.Kind.CALL && WITH_PATTERN.contains(expression.text())) {
            String pattern = expression.arguments().get(1).text();
            if (ReadOptionsParser.isLikelySlip(pattern)) {
                reader.section()
                        .warn(
                                reader.key(),
                                "has the pattern " + pattern + ", which may give other times than you mean. The day"
                                        + " of the month is dd, the month MM, the hour of the day HH and the minute mm");
            }
        }
        expression.arguments().forEach(argument -> warnOfSlips(reader, argument));
    }

    /** {@code status = "test"} compares two columns, and is never true if the second was meant as text. */
    private void warnOfUnquotedText(Declared reader, Expression expression) {
        List<Expression> arguments = expression.arguments();
        if (expression.kind() == Expression.Kind.CALL && EQUALITIES.contains(expression.text())) {
            for (Expression other : arguments.subList(1, arguments.size())) {
                if (other.kind() == Expression.Kind.COLUMN
                        && arguments.get(0).columns().findAny().isPresent()
                        && schema.find(other.text()).isEmpty()
                        && !declared.containsKey(other.text())) {
                    reader.section()
                            .warn(
                                    reader.key(),
                                    "compares with the column " + other.text()
                                            + ", which the schema lacks. If it is meant as text, put it in single quotes");
                }
            }
        }
        arguments.forEach(argument -> warnOfUnquotedText(reader, argument));
    }

    /** A column in another letter case would be a second column, and null in every row that spells it the first way. */
    private void checkNames(Declared reader) {
        reader.expression().columns().distinct().forEach(name -> {
            for (Field field : schema.fields()) {
                if (field.name().equalsIgnoreCase(name)
                        && !field.name().equals(name)
                        && !declared.containsKey(field.name())) {
                    throw reader.section()
                            .invalid(reader.key(), "column names are case-sensitive; write " + field.name());
                }
            }
        });
    }

    /** Returns the length of the longest chain of transforms that ends in the column. */
    private int order(String column, List<String> waiting) {
        Declared transform = declared.get(column);
        if (transform == null || ordered.containsKey(column)) {
            return chains.getOrDefault(column, 0);
        }
        int earlier = waiting.indexOf(column);
        if (earlier >= 0) {
            String cycle = String.join(" reads ", waiting.subList(earlier, waiting.size())) + " reads " + column;
            throw transform
                    .section()
                    .invalid(
                            FUNCTION,
                            "a transform cannot depend on its own column (" + cycle + "); fill another column");
        }
        waiting.add(column);
        int chain = 1;
        for (String source : transform.expression().columns().distinct().toList()) {
            chain = Math.max(chain, 1 + (waiting.size() > MAX_CHAIN ? MAX_CHAIN : order(source, waiting)));
        }
        if (chain > MAX_CHAIN) {
            throw transform.section().invalid(FUNCTION, "expected a chain of at most " + MAX_CHAIN + " transforms");
        }
        waiting.remove(waiting.size() - 1);
        ordered.put(column, new Step(column, transform.expression()));
        chains.put(column, chain);
        return chain;
    }

    private static void checkFits(Declared transform, Shape shape, Field field) {
        boolean fits = switch (shape) {
            case LIST -> field.multiValue() || field.type() == DataType.JSON;
            case NUMBER, TIME, TRUTH -> field.type() != DataType.UUID && field.type() != DataType.BYTES;
            case ANY, TEXT -> true;
        };
        if (!fits) {
            throw transform
                    .section()
                    .invalid(
                            FUNCTION,
                            "it gives " + shape.words() + ", which the " + (field.multiValue() ? "" : "single-valued ")
                                    + field.type() + " column " + field.name() + " cannot hold");
        }
    }

    private static <T> T blaming(Section section, String key, Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw section.invalid(key, requireNonNull(e.getMessage()));
        } catch (UnsupportedOperationException e) {
            throw section.unsupported(key, requireNonNull(e.getMessage()));
        }
    }
}
