package io.winnow.table.config;

import io.winnow.table.transform.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's {@code transformConfigs} and {@code filterConfig}, with the {@code transformFunction}s of its schema.
 *
 * @param steps each after those whose results it reads
 * @param filter leaves out the rows for which it is true
 */
public record RowTransforms(List<Step> steps, @Nullable Expression filter) {
    public static final RowTransforms NONE = new RowTransforms(List.of(), null);

    /** @param column of the schema, or a name that only other expressions read */
    public record Step(String column, Expression expression) {}

    public RowTransforms {
        steps = List.copyOf(steps);
    }

    static RowTransforms parse(Section ingestion, Schema schema) {
        return TransformParser.parse(ingestion, schema);
    }

    /** The fields of an incoming row: the schema's, and then, with negative ids, the others that expressions read. */
    public List<Field> layout(Schema schema) {
        List<Field> layout = new ArrayList<>(schema.fields());
        Stream.concat(steps.stream().map(Step::expression), Stream.ofNullable(filter))
                .flatMap(Expression::columns)
                .distinct()
                .filter(name -> schema.find(name).isEmpty())
                .forEach(name -> layout.add(source(schema.fields().size() - layout.size() - 1, name, schema)));
        return List.copyOf(layout);
    }

    /** A column that is only renamed is read as its destination is, with all that the readers know about that type. */
    private Field source(int id, String name, Schema schema) {
        return renamedTo(name, schema)
                .map(to -> new Field(
                        id,
                        name,
                        to.type(),
                        to.multiValue(),
                        to.scale(),
                        to.role(),
                        to.format(),
                        null,
                        null,
                        null,
                        false))
                .orElseGet(() -> Field.ofAnyValue(id, name));
    }

    private Optional<Field> renamedTo(String name, Schema schema) {
        List<Step> users = steps.stream()
                .filter(step -> step.column().equals(name)
                        || step.expression().columns().anyMatch(name::equals))
                .toList();
        boolean onlyRenamed = users.size() == 1
                && users.get(0).expression().kind() == Expression.Kind.COLUMN
                && (filter == null || filter.columns().noneMatch(name::equals));
        return onlyRenamed ? schema.find(users.get(0).column()) : Optional.empty();
    }
}
