package io.winnow.table.config;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.DataType;
import io.winnow.table.value.DateTimeFormat;
import io.winnow.table.value.Values;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the {@code upsertConfig} of a table config. */
final class UpsertParser {
    private static final String COMPARISON_COLUMNS = "comparisonColumns";
    private static final String COMPARISON_COLUMN = "comparisonColumn";
    private static final String DELETE_COLUMN = "deleteRecordColumn";
    private static final String DELETED_KEYS_TTL = "deletedKeysTTL";
    private static final int TTL_SCALE = 18;

    /** @param rules null for a table without keys */
    record Result(@Nullable UpsertRules rules, boolean snapshotsDeclined) {}

    private UpsertParser() {}

    static Result parse(Section root, Schema schema, @Nullable Field time) {
        Section upsert = root.section("upsertConfig");
        String mode = root.has("upsertConfig") ? upsert.choice("mode", "FULL", "PARTIAL", "NONE") : "NONE";
        UnhonouredSettings.checkUpsert(upsert);
        if (mode.equals("NONE")) {
            upsert.ignore(
                    "mode is NONE",
                    COMPARISON_COLUMNS,
                    COMPARISON_COLUMN,
                    DELETE_COLUMN,
                    DELETED_KEYS_TTL,
                    "metadataTTL",
                    ResolutionParser.DROP,
                    ResolutionParser.MARK);
            ResolutionParser.ignorePartialSettings(upsert);
            upsert.accept("snapshot", "enableSnapshot");
            return new Result(null, false);
        }
        if (schema.primaryKey().isEmpty()) {
            throw root.invalid("upsertConfig", "upserts need a key; add primaryKeyColumns to schema " + schema.name());
        }
        if (timeToLive(upsert, "metadataTTL") != null) {
            throw upsert.unsupported("metadataTTL", "remove it, and every key is remembered");
        }

        List<Integer> key = schema.primaryKey().stream()
                .map(name -> schema.find(name).orElseThrow().id())
                .toList();
        List<Field> comparisons = comparisonFields(upsert, schema, time);
        Field delete = deleteField(upsert, schema);
        ResolutionParser resolution = new ResolutionParser(
                upsert,
                schema,
                new UpsertRules(
                        key,
                        comparisons.stream().map(Field::id).toList(),
                        delete == null ? null : delete.id(),
                        deletedKeysTtl(upsert, comparisons, delete)));
        return new Result(mode.equals("PARTIAL") ? resolution.partial() : resolution.full(), snapshotsDeclined(upsert));
    }

    private static List<Field> comparisonFields(Section upsert, Schema schema, @Nullable Field time) {
        List<String> names = upsert.texts(COMPARISON_COLUMNS);
        String older = upsert.text(COMPARISON_COLUMN);
        if (older != null && !names.isEmpty() && !names.equals(List.of(older))) {
            throw upsert.invalid(COMPARISON_COLUMN, "it contradicts comparisonColumns; remove one of the two");
        }
        String key = older == null ? COMPARISON_COLUMNS : COMPARISON_COLUMN;
        List<Field> fields = (older == null ? names : List.of(older))
                .stream()
                        .map(name -> Names.singleValued(schema.fields(), upsert, key, name))
                        .toList();
        if (fields.isEmpty() && time == null) {
            throw upsert.invalid(
                    key,
                    "the table has no time column to compare by; name the column whose larger value wins, or set segmentsConfig.timeColumnName");
        }
        if (fields.isEmpty()) {
            fields = List.of(requireNonNull(time));
        }
        fields.forEach(field -> checkOrder(upsert, key, field));
        if (fields.size() > 1) {
            checkSeveral(upsert, schema, fields);
        }
        return fields;
    }

    /** A row says which column it competes on by leaving the others null, so each must be able to be null. */
    private static void checkSeveral(Section upsert, Schema schema, List<Field> fields) {
        for (Field field : fields) {
            if (Collections.frequency(fields, field) > 1) {
                throw upsert.invalid(COMPARISON_COLUMNS, "it names " + field.name() + " twice; name each column once");
            }
            if (schema.primaryKey().contains(field.name()) || field.notNull() || field.defaultNullValue() != null) {
                throw upsert.invalid(
                        COMPARISON_COLUMNS,
                        "a row leaves all but one of several comparison columns null, and " + field.name()
                                + " is never null; name columns outside the key, without notNull or defaultNullValue");
            }
        }
    }

    private static void checkOrder(Section upsert, String key, Field field) {
        if (field.type() == DataType.JSON) {
            throw upsert.invalid(key, "JSON values have no order; name a column of another type");
        }
        if (field.format() != null
                && (field.type() == DataType.STRING || !DateTimeFormat.of(field).keepsOrder())) {
            upsert.warn(
                    key,
                    "compares " + field.name() + " as " + field.type()
                            + " values, not as times: a later time wins only if its value sorts later");
        }
    }

    private static @Nullable Field deleteField(Section upsert, Schema schema) {
        String name = upsert.text(DELETE_COLUMN);
        if (name == null) {
            return null;
        }
        Field field = Names.singleValued(schema.fields(), upsert, DELETE_COLUMN, name);
        DataType type = field.type();
        if (type != DataType.BOOLEAN && type != DataType.STRING && !FieldParser.NUMERIC.contains(type)) {
            throw upsert.invalid(DELETE_COLUMN, "its type is " + type + "; name a BOOLEAN, STRING or numeric column");
        }
        return field;
    }

    private static @Nullable BigDecimal deletedKeysTtl(
            Section upsert, List<Field> comparisons, @Nullable Field delete) {
        BigDecimal ttl = timeToLive(upsert, DELETED_KEYS_TTL);
        if (ttl == null) {
            return null;
        }
        if (delete == null) {
            throw upsert.invalid(
                    DELETED_KEYS_TTL, "without deleteRecordColumn no key is deleted; set that too, or write 0");
        }
        if (comparisons.size() > 1) {
            throw upsert.invalid(
                    DELETED_KEYS_TTL,
                    "it counts in the units of one comparison column, and there are several; name one, or write 0");
        }
        Field comparison = comparisons.get(0);
        if (comparison.type() != DataType.TIMESTAMP && !FieldParser.NUMERIC.contains(comparison.type())) {
            throw upsert.invalid(
                    DELETED_KEYS_TTL,
                    "it counts in the units of the comparison column, and " + comparison.name() + " is "
                            + comparison.type() + "; compare by a numeric or TIMESTAMP column, or write 0");
        }
        return ttl;
    }

    /** Null if it is off. Equal numbers give equal results, however they were written. */
    private static @Nullable BigDecimal timeToLive(Section upsert, String key) {
        BigDecimal ttl =
                upsert.parsed(key, text -> (BigDecimal) Values.fromText(DataType.BIG_DECIMAL, TTL_SCALE, text));
        if (ttl == null || ttl.signum() == 0) {
            return null;
        }
        if (ttl.signum() < 0) {
            throw upsert.invalid(key, "expected a positive number in the comparison column's units, or 0 for no limit");
        }
        return new BigDecimal(ttl.stripTrailingZeros().toPlainString());
    }

    /** The newer setting decides, unless it is DEFAULT. */
    private static boolean snapshotsDeclined(Section upsert) {
        String snapshot = upsert.choice("snapshot", "DEFAULT", "ENABLE", "DISABLE");
        boolean enabled = upsert.flag("enableSnapshot", true);
        boolean declined = snapshot.equals("DISABLE") || (snapshot.equals("DEFAULT") && !enabled);
        if (declined) {
            upsert.warn(
                    snapshot.equals("DISABLE") ? "snapshot" : "enableSnapshot",
                    "does not stop snapshots, which are always kept, but the upsert tasks refuse a table that declines them");
        }
        return declined;
    }
}
