package io.winnow.table.config;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.TableInfo;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One table's settings.
 *
 * @param sortedFieldId the column by which every rewrite sorts its outputs
 * @param upsert null for a table without keys
 * @param retentionMs segments whose end time is older than this are dropped; null keeps them
 * @param deletedSegmentsRetentionMs how long this table's dropped files are kept, if less than the controller's setting
 * @param tasks each task type's settings, as text
 * @param source the user's JSON with the table's name suffixed, kept only to be shown
 */
public record TableConfig(
        TableName name,
        @Nullable Integer timeFieldId,
        @Nullable Integer sortedFieldId,
        int replication,
        Partitioning partitioning,
        @Nullable UpsertRules upsert,
        boolean snapshotsDeclined,
        @Nullable Long retentionMs,
        @Nullable Long deletedSegmentsRetentionMs,
        Ingestion ingestion,
        Map<String, Map<String, String>> tasks,
        JsonNode source) {
    public TableConfig {
        tasks = Collections.unmodifiableMap(new TreeMap<>(tasks));
    }

    public boolean isPartial() {
        return upsert != null && upsert.resolution().isPartial();
    }

    /** This config with these settings of one task type, and no other type. Its source is left whole. */
    public TableConfig withOnlyTask(String taskType, Map<String, String> settings) {
        return new TableConfig(
                name,
                timeFieldId,
                sortedFieldId,
                replication,
                partitioning,
                upsert,
                snapshotsDeclined,
                retentionMs,
                deletedSegmentsRetentionMs,
                ingestion,
                Map.of(taskType, settings),
                source);
    }

    /** The table as plugins see it. */
    public TableInfo info(Schema schema) {
        TableInfo.Builder table = TableInfo.builder(name.raw(), name.type(), schema.columns())
                .metrics(schema.fields().stream()
                        .filter(field -> field.role() == Field.Role.METRIC)
                        .map(Field::name)
                        .toList())
                .nulls(
                        schema.fields().stream()
                                .filter(field -> field.defaultNullValue() != null)
                                .collect(Collectors.toMap(Field::name, field -> requireNonNull(field.defaultValue()))),
                        schema.fields().stream()
                                .filter(Field::notNull)
                                .map(Field::name)
                                .toList())
                .columnChanges(schema.changes())
                .timeColumn(nameOf(timeFieldId, schema))
                .sortedColumn(nameOf(sortedFieldId, schema))
                .partitions(partitioning.count(), namesOf(partitioning.fieldIds(), schema))
                .snapshotsDeclined(snapshotsDeclined);
        if (upsert != null) {
            table.upsert(
                    namesOf(upsert.keyFieldIds(), schema),
                    namesOf(upsert.comparisonFieldIds(), schema),
                    nameOf(upsert.deleteFieldId(), schema));
        }
        return table.build();
    }

    private static @Nullable String nameOf(@Nullable Integer fieldId, Schema schema) {
        return fieldId == null ? null : schema.field(fieldId).name();
    }

    private static List<String> namesOf(List<Integer> fieldIds, Schema schema) {
        return fieldIds.stream().map(id -> schema.field(id).name()).toList();
    }
}
