package io.winnow.table.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableType;
import io.winnow.spi.settings.Units;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.value.FormatSyntax;
import io.winnow.table.value.Values;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads a table config in Pinot's JSON. Each setting is honoured, refused, warned about or listed as unrecognized. */
public final class TableConfigParser {
    public static final int MAX_PARTITIONS = 1_024;
    /** Each replica holds the whole key index of its partition in memory. */
    public static final int MAX_REPLICATION = 16;

    private static final Duration MAX_RETENTION = Duration.ofDays(365_000);

    private TableConfigParser() {}

    /** The table's name alone, by which the caller finds its schema. */
    public static TableName name(JsonNode json) {
        return name(Section.root(json, ErrorCode.INVALID_TABLE_CONFIG));
    }

    /** @throws WinnowException with {@link ErrorCode#INVALID_TABLE_CONFIG} or {@link ErrorCode#UNSUPPORTED_SETTING} */
    public static Parsed<TableConfig> parse(JsonNode json, Schema schema) {
        Section root = Section.root(json, ErrorCode.INVALID_TABLE_CONFIG);
        TableName name = name(root);
        if (!name.raw().equals(schema.name())) {
            throw root.invalid("tableName", "a table has the name of its schema; write " + schema.name());
        }
        Section segments = root.section("segmentsConfig");
        if (segments.has("schemaName") && !schema.name().equals(segments.text("schemaName"))) {
            throw segments.invalid(
                    "schemaName", "a table uses the schema of its own name; write " + schema.name() + ", or remove it");
        }
        Section indexes = root.section("tableIndexConfig");
        UnhonouredSettings.check(root, segments, indexes);

        Field time = timeField(segments, schema);
        UpsertParser.Result upsert = UpsertParser.parse(root, schema, time);
        ObjectNode source = json.deepCopy();
        source.put("tableName", name.toString());
        return root.finish(new TableConfig(
                name,
                time == null ? null : time.id(),
                sortedFieldId(indexes, schema),
                replication(segments, name.type()),
                PartitioningParser.parse(indexes.section("segmentPartitionConfig"), schema, upsert.rules()),
                upsert.rules(),
                upsert.snapshotsDeclined(),
                retentionMs(segments, time),
                deletedSegmentsRetentionMs(segments),
                Ingestion.parse(root.section("ingestionConfig"), indexes, name.type(), schema, upsert.rules()),
                tasks(root.section("task").section("taskTypeConfigsMap")),
                source));
    }

    /**
     * A stored config under a new version of its schema. A time column that was the default stays the time column when
     * another date-time field is added, and is then named in the config's JSON.
     */
    public static Parsed<TableConfig> reparse(TableConfig stored, Schema schema) {
        ObjectNode json = stored.source().deepCopy();
        List<Field> candidates = schema.dateTimeFields();
        for (Field field : candidates) {
            if (candidates.size() > 1 && Objects.equals(stored.timeFieldId(), field.id())) {
                ObjectNode segments = json.path("segmentsConfig") instanceof ObjectNode given
                        ? given
                        : json.putObject("segmentsConfig");
                segments.put("timeColumnName", field.name());
            }
        }
        try {
            return parse(json, schema);
        } catch (WinnowException e) {
            throw new WinnowException(
                    e.code(),
                    "The config of " + stored.name() + " would not work under this schema. " + e.getMessage(),
                    e);
        }
    }

    /** A stored config with another number of partitions, in its JSON too. A default partitioning is spelt out. */
    public static TableConfig withPartitionCount(TableConfig stored, int count, Schema schema) {
        ObjectNode json = stored.source().deepCopy();
        ObjectNode columns = json.withObject(
                "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap", JsonNode.OverwriteMode.ALL, true);
        for (int fieldId : stored.partitioning().fieldIds()) {
            ObjectNode column =
                    columns.withObjectProperty(schema.field(fieldId).name()).put("numPartitions", count);
            column.putIfAbsent(
                    "functionName", column.textNode(stored.partitioning().function()));
        }
        TableConfig config = parse(json, schema).value();
        if (!config.partitioning().equals(stored.partitioning().withCount(count))) {
            throw new WinnowException(
                    ErrorCode.INVALID_TABLE_CONFIG,
                    stored.name()
                            + " has no column to partition by. Name one in tableIndexConfig.segmentPartitionConfig.");
        }
        return config;
    }

    private static TableName name(Section root) {
        String written = root.requiredText("tableName", "the name of the table's schema");
        root.parsed("tableName", text -> Names.checkTable(TableName.rawOf(text)));
        root.requiredText("tableType", "OFFLINE or REALTIME");
        TableName name = new TableName(
                TableName.rawOf(written), TableType.valueOf(root.choice("tableType", "OFFLINE", "REALTIME")));
        if (TableName.typeOf(written).orElse(name.type()) != name.type()) {
            throw root.invalid(
                    "tableName",
                    "its suffix contradicts tableType " + name.type() + "; write " + name.raw()
                            + ", or change tableType");
        }
        return name;
    }

    private static @Nullable Field timeField(Section segments, Schema schema) {
        String key = "timeColumnName";
        List<Field> candidates = schema.dateTimeFields();
        String name = segments.text(key);
        if (name == null && candidates.size() != 1) {
            if (!candidates.isEmpty()) {
                segments.warn(
                        key, "is not set, so the table has no time column: name one of " + Names.list(candidates));
            }
            return null;
        }
        Field time = name == null ? candidates.get(0) : Names.singleValued(schema.fields(), segments, key, name);
        if (time.role() != Field.Role.DATE_TIME) {
            throw segments.invalid(key, "name a column from the schema's dateTimeFieldSpecs");
        }
        return time;
    }

    private static @Nullable Integer sortedFieldId(Section indexes, Schema schema) {
        String key = "sortedColumn";
        List<String> names = indexes.texts(key);
        if (names.size() > 1) {
            throw indexes.invalid(key, "name one column; RefreshSegmentTask's order_by sorts by several");
        }
        return names.isEmpty()
                ? null
                : Names.singleValued(schema.fields(), indexes, key, names.get(0))
                        .id();
    }

    private static int replication(Section segments, TableType type) {
        String preferredKey = type == TableType.REALTIME ? "replicasPerPartition" : "replication";
        String otherKey = type == TableType.REALTIME ? "replication" : "replicasPerPartition";
        Integer preferred = segments.integer(preferredKey, 1, MAX_REPLICATION);
        Integer other = segments.integer(otherKey, 1, MAX_REPLICATION);
        if (preferred == null) {
            return other == null ? 1 : other;
        }
        segments.ignoreUnless(otherKey, preferredKey + " comes first for " + type + " tables", preferred.toString());
        return preferred;
    }

    private static @Nullable Long retentionMs(Section segments, @Nullable Field time) {
        TimeUnit unit = segments.parsed("retentionTimeUnit", FormatSyntax::parseUnit);
        Long count = segments.parsed("retentionTimeValue", text -> (Long) Values.fromText(DataType.LONG, 0, text));
        if (count == null) {
            segments.ignore("without retentionTimeValue, segments are kept for ever", "retentionTimeUnit");
            return null;
        }
        if (unit == null) {
            throw segments.invalid("retentionTimeUnit", "expected the unit of retentionTimeValue, such as DAYS");
        }
        if (time == null) {
            throw segments.invalid(
                    "retentionTimeValue",
                    "retention needs a time column; set segmentsConfig.timeColumnName to a date-time field, or remove the retention");
        }
        // Converting saturates, so no count can wrap into range.
        long millis = unit.toMillis(count);
        if (millis < 1 || millis > MAX_RETENTION.toMillis()) {
            throw segments.invalid(
                    "retentionTimeValue",
                    "expected a retention from 1 millisecond to " + MAX_RETENTION.toDays()
                            + " days; remove it to keep segments for ever");
        }
        return millis;
    }

    private static @Nullable Long deletedSegmentsRetentionMs(Section segments) {
        String key = "deletedSegmentsRetentionPeriod";
        Duration period = segments.parsed(key, Units::parsePeriod);
        if (period == null) {
            return null;
        }
        if (period.isNegative() || period.compareTo(MAX_RETENTION) > 0) {
            throw segments.invalid(key, "expected a period from 0s to " + MAX_RETENTION.toDays() + "d");
        }
        return period.toMillis();
    }

    private static Map<String, Map<String, String>> tasks(Section taskTypes) {
        Map<String, Map<String, String>> tasks = new TreeMap<>();
        for (String taskType : taskTypes.keys()) {
            Section task = taskTypes.section(taskType);
            Map<String, String> settings = new TreeMap<>();
            for (String key : task.keys()) {
                if (task.node(key).isArray()) {
                    throw task.invalid(key, "expected a single value. A list is written as one text: \"a,b\"");
                }
                if (!task.node(key).isNull()) {
                    settings.put(key, requireNonNullElse(task.text(key), ""));
                }
            }
            // A null must not turn a task on with its defaults.
            if (taskTypes.has(taskType)) {
                tasks.put(taskType, Collections.unmodifiableMap(settings));
            }
        }
        return tasks;
    }
}
