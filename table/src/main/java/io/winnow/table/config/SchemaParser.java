package io.winnow.table.config;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.ColumnChange;
import io.winnow.table.config.Field.Role;
import io.winnow.table.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a schema in Pinot's JSON and gives its fields their permanent ids. */
public final class SchemaParser {
    /** A writer buffers every column at once. */
    public static final int MAX_FIELDS = 2_000;

    private SchemaParser() {}

    /**
     * Whether the change from {@code previous} is safe is for {@link SafeChanges} to say.
     *
     * @param previous the stored schema of this name, or null if there is none
     * @throws WinnowException with {@link ErrorCode#INVALID_SCHEMA} or {@link ErrorCode#UNSUPPORTED_SETTING}
     */
    public static Parsed<Schema> parse(JsonNode json, @Nullable Schema previous) {
        Section root = Section.root(json, ErrorCode.INVALID_SCHEMA);
        String name = root.parsed("schemaName", Names::checkTable);
        if (name == null) {
            throw root.invalid("schemaName", "expected the name of the table that the schema is for");
        }
        root.refuse("declare the column in dateTimeFieldSpecs", "timeFieldSpec");
        root.accept("enableColumnBasedNullHandling", "description", "tags");

        List<Field> fields = identify(declaredFields(root), previous);
        int lastFieldId =
                fields.stream().mapToInt(Field::id).reduce(previous == null ? 0 : previous.lastFieldId(), Math::max);
        List<ColumnChange> changes = previous == null ? List.of() : history(previous, fields);
        Schema schema = new Schema(name, fields, primaryKey(root, fields), lastFieldId, changes, json.deepCopy());
        TransformParser.check(schema);
        return root.finish(schema);
    }

    private static List<ColumnChange> history(Schema previous, List<Field> fields) {
        List<ColumnChange> changes = new ArrayList<>(previous.changes());
        Map<Integer, Field> added = new LinkedHashMap<>();
        fields.forEach(field -> added.put(field.id(), field));
        for (Field old : previous.fields()) {
            Field field = added.remove(old.id());
            if (field == null) {
                changes.add(new ColumnChange(ColumnChange.Kind.DROPPED, old.name()));
            } else if (field.widens(old)) {
                changes.add(new ColumnChange(ColumnChange.Kind.WIDENED, old.name()));
            }
        }
        added.values().forEach(field -> changes.add(new ColumnChange(ColumnChange.Kind.ADDED, field.name())));
        return changes;
    }

    private static List<Field> declaredFields(Section root) {
        List<Field> fields = new ArrayList<>();
        // SQL engines that read the files do not tell names apart by case.
        Map<String, String> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Role role : Role.values()) {
            for (Section spec : root.sections(listOf(role))) {
                Field field = FieldParser.parse(spec, role);
                String taken = names.put(field.name(), field.name());
                if (taken != null) {
                    throw spec.invalid(
                            "name",
                            "the schema already has a column " + taken
                                    + "; choose a name that differs by more than case");
                }
                if (fields.size() == MAX_FIELDS) {
                    throw spec.invalid(
                            "name", "a schema has at most " + MAX_FIELDS + " columns; put the rest in a JSON column");
                }
                fields.add(field);
            }
        }
        if (fields.isEmpty()) {
            throw root.invalid(
                    listOf(Role.DIMENSION),
                    "expected at least one column, such as [{\"name\":\"id\",\"dataType\":\"LONG\"}]");
        }
        return fields;
    }

    /** The key of the list that declares fields of a role. */
    static String listOf(Role role) {
        return switch (role) {
            case DIMENSION -> "dimensionFieldSpecs";
            case METRIC -> "metricFieldSpecs";
            case DATE_TIME -> "dateTimeFieldSpecs";
            case COMPLEX -> "complexFieldSpecs";
        };
    }

    /** Files are read by field id, so an id stays only with a type that can read all that was stored under it. */
    private static List<Field> identify(List<Field> declared, @Nullable Schema previous) {
        Map<String, Field> added = new LinkedHashMap<>();
        declared.forEach(field -> added.put(field.name(), field));
        List<Field> fields = new ArrayList<>();
        int lastId = 0;
        if (previous != null) {
            lastId = previous.lastFieldId();
            for (Field old : previous.fields()) {
                Field field = added.remove(old.name());
                if (field != null) {
                    fields.add(
                            field.storedLike(old) || field.widens(old)
                                    ? field.succeeding(old)
                                    : field.withIdentity(++lastId, field.defaultNullValue()));
                }
            }
        }
        for (Field field : added.values()) {
            fields.add(field.withIdentity(++lastId, previous == null ? null : field.defaultNullValue()));
        }
        return fields;
    }

    private static List<String> primaryKey(Section root, List<Field> fields) {
        String key = "primaryKeyColumns";
        List<String> names = root.texts(key);
        Set<Field> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(Names.singleValued(fields, root, key, name))) {
                throw root.invalid(key, "name " + name + " only once");
            }
        }
        return names;
    }
}
