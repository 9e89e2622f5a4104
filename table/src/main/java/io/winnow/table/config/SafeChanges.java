package io.winnow.table.config;

import static java.util.Objects.requireNonNullElse;

import io.winnow.spi.data.DataType;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.value.DateTimeFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses, with {@link ErrorCode#UNSAFE_CHANGE}, a change that would give stored rows another meaning. A table without
 * data needs no check.
 */
public final class SafeChanges {
    private SafeChanges() {}

    /** Lets columns be dropped and widened. {@link #checkColumnsInUse} and {@link #checkNoneDropped} have more to say. */
    public static void checkSchema(Schema before, Schema after) {
        if (!before.primaryKey().equals(after.primaryKey())) {
            throw unsafe("primaryKeyColumns", before.primaryKey(), after.primaryKey());
        }
        for (Field old : before.fields()) {
            Field field = after.find(old.name()).orElse(null);
            if (field == null) {
                continue;
            }
            if (!field.storedLike(old) && !field.widens(old)) {
                throw unsafe("The type of " + path(field), describeType(old), describeType(field));
            }
            if (old.format() != null
                    && (field.format() == null || !DateTimeFormat.of(old).equals(DateTimeFormat.of(field)))) {
                throw unsafe(path(old) + ".format", old.format(), field.format());
            }
            if (before.primaryKey().contains(old.name())) {
                checkKeyField(old, field);
            }
        }
    }

    /** A column may be left out by accident, and its values never come back. So a caller has to skip this on purpose. */
    public static void checkNoneDropped(Schema before, Schema after) {
        List<Field> dropped = before.fields().stream()
                .filter(old -> after.find(old.name()).isEmpty())
                .toList();
        if (!dropped.isEmpty()) {
            throw new WinnowException(
                    ErrorCode.UNSAFE_CHANGE,
                    "The schema leaves out " + Names.list(dropped)
                            + ", and the table holds data. Put back what is missing,"
                            + " or add force=true to drop the stored values for good. A renamed column starts empty.");
        }
    }

    /** Checks the columns that a table's config relies on, under a schema that has passed {@link #checkSchema}. */
    public static void checkColumnsInUse(TableConfig table, Schema before, Schema after) {
        for (Field old : before.fields()) {
            Field field = after.find(old.name()).orElse(null);
            for (ColumnUse use : ColumnUse.of(old, table)) {
                String column = path(old) + ", the " + use + " of " + table.name();
                if (field == null) {
                    throw unsafe(column + ", cannot be removed or renamed", use.beforeDropping());
                }
                if (field.widens(old) && !use.survivesWidening(old.type())) {
                    throw unsafe("The type of " + column + ",", old.type(), field.type());
                }
            }
        }
        Integer time = TableConfigParser.reparse(table, after).value().timeFieldId();
        // The time column is a default that can shift unasked. Only a table's first date-time field may become it.
        if (!before.dateTimeFields().isEmpty() && !Objects.equals(table.timeFieldId(), time)) {
            throw unsafe(
                    "The time column of " + table.name() + " cannot change from "
                            + (table.timeFieldId() == null ? "none" : name(table.timeFieldId(), before)) + " to "
                            + (time == null ? "none" : name(time, after)),
                    "Keep the columns of dateTimeFieldSpecs");
        }
    }

    /** @param schema the schema that {@code after} was parsed with, which has passed {@link #checkSchema} */
    public static void checkTable(TableConfig before, TableConfig after, Schema schema) {
        UpsertRules oldRules = before.upsert();
        UpsertRules newRules = after.upsert();
        if ((oldRules == null) != (newRules == null)) {
            throw unsafe("upsertConfig.mode", mode(oldRules), mode(newRules));
        }
        // FULL is the default, so a forgotten key would make every partial row erase the columns that it lacks.
        if (mode(oldRules).equals("PARTIAL") && mode(newRules).equals("FULL")) {
            throw unsafe(
                    "upsertConfig.mode cannot change from PARTIAL to FULL",
                    "Keep PARTIAL, where the strategy FORCE_OVERWRITE replaces whole rows");
        }
        // A schema's first date-time field becomes the time column unasked, and adding a column must stay safe.
        if (before.timeFieldId() != null || schema.dateTimeFields().size() != 1) {
            checkField("segmentsConfig.timeColumnName", before.timeFieldId(), after.timeFieldId(), schema);
        }
        if (oldRules != null && newRules != null) {
            checkFields("primaryKeyColumns", oldRules.keyFieldIds(), newRules.keyFieldIds(), schema);
            checkFields(
                    "upsertConfig.comparisonColumns",
                    oldRules.comparisonFieldIds(),
                    newRules.comparisonFieldIds(),
                    schema);
            if (oldRules.deleteFieldId() != null) {
                checkField(
                        "upsertConfig.deleteRecordColumn", oldRules.deleteFieldId(), newRules.deleteFieldId(), schema);
            }
        }
        Partitioning old = before.partitioning();
        Partitioning partitioning = after.partitioning();
        if (old.count() != partitioning.count()) {
            throw unsafe(
                    "tableIndexConfig.segmentPartitionConfig cannot change from " + describe(old, schema) + " to "
                            + describe(partitioning, schema),
                    "Keep numPartitions at " + old.count() + " and let RescaleTask change it");
        }
        if (!old.equals(partitioning) && old.count() > 1) {
            throw unsafe(
                    "tableIndexConfig.segmentPartitionConfig", describe(old, schema), describe(partitioning, schema));
        }
    }

    private static String mode(@Nullable UpsertRules rules) {
        if (rules == null) {
            return "NONE";
        }
        return rules.resolution().isPartial() ? "PARTIAL" : "FULL";
    }

    /** The same input must go on giving the same key. Without its default, a null key is refused, which is safe. */
    private static void checkKeyField(Field old, Field field) {
        if (field.widens(old)) {
            throw unsafe("The type of " + path(field) + ", a key column,", old.type(), field.type());
        }
        if (!Objects.equals(old.maxLength(), field.maxLength())) {
            throw unsafe(path(field) + ".maxLength of a key column", old.maxLength(), field.maxLength());
        }
        if (field.defaultNullValue() != null && !Objects.equals(old.defaultValue(), field.defaultValue())) {
            throw unsafe(
                    path(field) + ".defaultNullValue of a key column",
                    old.defaultNullValue(),
                    field.defaultNullValue());
        }
    }

    private static void checkField(String setting, @Nullable Integer before, @Nullable Integer after, Schema schema) {
        checkFields(
                setting,
                Stream.ofNullable(before).toList(),
                Stream.ofNullable(after).toList(),
                schema);
    }

    private static void checkFields(String setting, List<Integer> before, List<Integer> after, Schema schema) {
        if (!before.equals(after)) {
            throw unsafe(setting, names(before, schema), names(after, schema));
        }
    }

    private static @Nullable String names(List<Integer> fieldIds, Schema schema) {
        return fieldIds.isEmpty()
                ? null
                : fieldIds.stream().map(id -> name(id, schema)).collect(Collectors.joining(", "));
    }

    private static String name(int fieldId, Schema schema) {
        return schema.fields().stream()
                .filter(field -> field.id() == fieldId)
                .map(Field::name)
                .findFirst()
                .orElse("a removed column");
    }

    private static String path(Field field) {
        return SchemaParser.listOf(field.role()) + "[" + field.name() + "]";
    }

    private static String describeType(Field field) {
        return (field.multiValue() ? "multi-value " : "")
                + field.type()
                + (field.type() == DataType.BIG_DECIMAL ? " with scale " + field.scale() : "");
    }

    private static String describe(Partitioning partitioning, Schema schema) {
        if (partitioning.count() == 1) {
            return "1 partition";
        }
        return partitioning.count() + " partitions by " + partitioning.function()
                + (partitioning.functionConfig().isEmpty() ? "" : " " + partitioning.functionConfig())
                + " of " + names(partitioning.fieldIds(), schema);
    }

    private static WinnowException unsafe(String setting, @Nullable Object before, @Nullable Object after) {
        return unsafe(
                setting + " cannot change from " + requireNonNullElse(before, "none") + " to "
                        + requireNonNullElse(after, "none"),
                before == null ? "Leave it out" : "Set it to " + before);
    }

    private static WinnowException unsafe(String problem, String advice) {
        return new WinnowException(
                ErrorCode.UNSAFE_CHANGE,
                problem + " while the table holds data. " + advice + ", or load the rows into a new table.");
    }
}
