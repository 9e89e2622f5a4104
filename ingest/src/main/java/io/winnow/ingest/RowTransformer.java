package io.winnow.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.JsonText;
import io.winnow.ingest.read.LoneValues;
import io.winnow.ingest.read.Refusals;
import io.winnow.ingest.read.TextValues;
import io.winnow.ingest.read.ValueReader;
import io.winnow.ingest.typed.ColumnCast;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.RowTransforms;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.transform.Expression;
import io.winnow.table.transform.Formula;
import io.winnow.table.transform.JsonTrees;
import io.winnow.table.transform.Scope;
import io.winnow.table.transform.UnfitValueException;
import io.winnow.table.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a table's transforms, and then its filter. One thread uses it at a time.
 *
 * <p>A tombstone may hold little more than its key. So the transforms that decide what a row is run first, and if it is
 * a tombstone, the other transforms cannot fail it, and the filter draws no conclusion from what it lacks.
 */
final class RowTransformer {
    private static final Set<DataType> EXACT_NUMBERS = Set.of(DataType.INT, DataType.LONG, DataType.BIG_DECIMAL);

    private final List<Field> layout;
    private final int storedFields;
    private final List<Step> essential = new ArrayList<>();
    private final List<Step> others = new ArrayList<>();
    private final @Nullable Formula filter;
    private final int deleteIndex;
    private final ReadOptions options;
    private final Scope scope;
    private @Nullable LoneValues texts;

    /** @param copyOf the column that it only renames, if the reader has given that the field's type; otherwise -1 */
    private record Step(int index, Field field, Formula formula, ColumnCast cast, int copyOf) {}

    RowTransformer(Schema schema, TableConfig config, ReadOptions options) {
        RowTransforms transforms = config.ingestion().transforms();
        layout = transforms.layout(schema);
        storedFields = schema.fields().size();
        Expression condition = transforms.filter();
        filter = condition == null ? null : Formula.of(condition, layout);
        Integer deleteId = config.upsert() == null ? null : config.upsert().deleteFieldId();
        deleteIndex = deleteId == null ? -1 : schema.indexOf(deleteId);
        this.options = options;
        scope = new Scope((type, text) -> texts().read(type, text));

        Set<String> needed = neededByTombstones(schema, config.upsert(), transforms.steps());
        List<String> names = layout.stream().map(Field::name).toList();
        for (RowTransforms.Step step : transforms.steps()) {
            int index = names.indexOf(step.column());
            Field field = layout.get(index);
            Expression expression = step.expression();
            int source = expression.kind() == Expression.Kind.COLUMN ? names.indexOf(expression.text()) : -1;
            boolean typed = source >= storedFields && !layout.get(source).takesAnyValue();
            (needed.contains(step.column()) ? essential : others)
                    .add(new Step(
                            index, field, Formula.of(expression, layout), new ColumnCast(field), typed ? source : -1));
        }
    }

    private static Set<String> neededByTombstones(
            Schema schema, @Nullable UpsertRules upsert, List<RowTransforms.Step> steps) {
        Set<String> needed = new HashSet<>();
        if (upsert != null && upsert.deleteFieldId() != null) {
            Stream.of(upsert.keyFieldIds(), upsert.comparisonFieldIds(), List.of(upsert.deleteFieldId()))
                    .flatMap(List::stream)
                    .forEach(id -> needed.add(schema.field(id).name()));
        }
        for (int at = steps.size() - 1; at >= 0; at--) {
            if (needed.contains(steps.get(at).column())) {
                steps.get(at).expression().columns().forEach(needed::add);
            }
        }
        return needed;
    }

    /** @param body the reader of the rows that follow, or null if only the options tell how they are spelled */
    void spellAs(@Nullable ValueReader body) {
        texts = body == null ? null : new LoneValues(body);
    }

    private LoneValues texts() {
        if (texts == null) {
            texts = new LoneValues(
                    new ValueReader(options, requireNonNullElse(options.csv().delimiter(), ',')));
        }
        return texts;
    }

    /** The schema's fields, and then those that only expressions read. */
    List<Field> layout() {
        return layout;
    }

    /**
     * @param row in the {@link #layout}; it is changed
     * @return the schema's columns, or null if the filter leaves the row out
     * @throws BadValueException if a function or a column cannot take a value
     */
    @Nullable
    Object @Nullable [] apply(@Nullable Object[] row) {
        if (filter == null && essential.isEmpty() && others.isEmpty()) {
            return row;
        }
        for (int index = storedFields; index < row.length; index++) {
            if (row[index] instanceof JsonText json) {
                row[index] = tree(layout.get(index), json);
            }
        }
        scope.start(row);
        essential.forEach(step -> fill(step, row));
        boolean tombstone = deleteIndex >= 0 && Values.isTrue(row[deleteIndex]);
        if (tombstone) {
            scope.takeNullsAsUnknown();
        }
        for (Step step : others) {
            try {
                fill(step, row);
            } catch (BadValueException e) {
                // A database may pad a deleted row with zeros and empty text, and no one will read them.
                if (!tombstone) {
                    throw e;
                }
            }
        }
        return isFiltered(tombstone) ? null : Arrays.copyOf(row, storedFields);
    }

    private static @Nullable Object tree(Field field, JsonText json) {
        try {
            return JsonTrees.read(json.text());
        } catch (UnfitValueException e) {
            throw new BadValueException(field, describe(e));
        }
    }

    /** As in Pinot, a value that the row brings is kept, so an export loads again as it was. */
    private void fill(Step step, @Nullable Object[] row) {
        if (row[step.index()] != null) {
            return;
        }
        if (step.copyOf() >= 0) {
            row[step.index()] = row[step.copyOf()];
            return;
        }
        Object value;
        try {
            value = step.formula().evaluate(scope);
        } catch (UnfitValueException e) {
            throw new BadValueException(step.field(), describe(e));
        }
        try {
            row[step.index()] = value == null || step.field().takesAnyValue() ? value : store(step, value);
        } catch (BadValueException e) {
            Expression source = step.formula().expression();
            throw e.adding("It came from "
                    + (source.kind() == Expression.Kind.CALL ? source.text() : Refusals.quote(source.text())) + ".");
        }
    }

    private @Nullable Object store(Step step, Object value) {
        Field field = step.field();
        if (!field.multiValue()) {
            return item(step, value);
        }
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        List<@Nullable Object> stored = new ArrayList<>(items.size());
        items.forEach(item -> stored.add(item == null ? null : item(step, item)));
        return Collections.unmodifiableList(stored);
    }

    private @Nullable Object item(Step step, Object value) {
        Field field = step.field();
        if (value instanceof String text) {
            return text.isBlank() && !TextValues.canBeEmpty(field.type()) ? null : texts().read(field, text);
        }
        if (field.type() == DataType.JSON) {
            return TextValues.parse(field, JsonTrees.write(value));
        }
        if (JsonTrees.isNested(value)) {
            throw BadValueException.nested(field, JsonTrees.text(value), value instanceof List);
        }
        boolean floating = field.type() == DataType.FLOAT || field.type() == DataType.DOUBLE;
        if (value instanceof Number && floating) {
            return TextValues.parse(field, Values.toText(value));
        }
        Object time = value instanceof Number && passesOn(step.formula().expression())
                ? texts().inOtherUnit(field, Values.toText(value))
                : null;
        return time == null ? cast(step, value, floating) : time;
    }

    /** Whether the result is a value as its sender wrote it. The other functions say what unit theirs is in. */
    private static boolean passesOn(Expression expression) {
        return expression.kind() == Expression.Kind.COLUMN
                || (expression.kind() == Expression.Kind.CALL
                        && expression.text().startsWith("jsonPath"));
    }

    private static @Nullable Object cast(Step step, Object value, boolean floating) {
        Field field = step.field();
        boolean counts = floating || EXACT_NUMBERS.contains(field.type());
        Object cast = step.cast().apply(value instanceof Boolean flag && counts ? Long.valueOf(flag ? 1 : 0) : value);
        return cast instanceof List<?> one ? one.get(0) : cast;
    }

    private boolean isFiltered(boolean tombstone) {
        try {
            return filter != null && filter.holds(scope);
        } catch (UnfitValueException e) {
            if (tombstone) {
                return false;
            }
            throw new BadValueException(culprit(e), "in filterFunction, " + describe(e));
        }
    }

    /** A filter has no column of its own, so the first that the failed call reads is named. */
    private Field culprit(UnfitValueException e) {
        Expression call = requireNonNullElse(e.call(), requireNonNull(filter).expression());
        String name = call.columns().findFirst().orElse("");
        return layout.stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElse(layout.get(0));
    }

    private static String describe(UnfitValueException e) {
        Expression call = e.call();
        return (call == null ? "found " : call.text() + " cannot take ") + Refusals.quote(e.value()) + "; "
                + e.getMessage();
    }
}
