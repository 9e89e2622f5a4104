package io.winnow.controller.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.spi.data.TableType;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.config.Partitioning;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.json.Json;
import io.winnow.table.state.Segment;
import java.net.URI;
import java.util.Map;
import java.util.TreeMap;

/** A segment under the keys of Pinot's segment metadata, where every value is text. */
final class SegmentMetadata {
    private SegmentMetadata() {}

    static Map<String, String> of(Segment segment, TableConfig config, Schema schema, URI location) {
        Map<String, String> keys = new TreeMap<>();
        keys.put("segment.name", segment.name());
        keys.put("segment.crc", Long.toString(segment.crc()));
        keys.put("segment.total.docs", Long.toString(segment.rows()));
        keys.put("segment.size.in.bytes", Long.toString(segment.bytes()));
        keys.put("segment.creation.time", Long.toString(segment.committedAt().toEpochMilli()));
        keys.put("segment.push.time", Long.toString(segment.committedAt().toEpochMilli()));
        keys.put("segment.download.url", location.toString());
        keys.put("segment.partition.metadata", partitionOf(segment, config.partitioning(), schema));
        keys.put("custom.map", text(segment.metadata()));
        if (config.name().type() == TableType.REALTIME) {
            keys.put("segment.realtime.status", "DONE");
        }
        TimeRange range = segment.timeRange();
        if (range != null) {
            keys.put("segment.start.time", Long.toString(range.start().toEpochMilli()));
            keys.put("segment.end.time", Long.toString(range.end().toEpochMilli()));
            keys.put("segment.time.unit", "MILLISECONDS");
        }
        return keys;
    }

    private static String partitionOf(Segment segment, Partitioning partitioning, Schema schema) {
        ObjectNode root = Json.MAPPER.createObjectNode();
        ObjectNode columns = root.putObject("columnPartitionMap");
        for (int fieldId : partitioning.fieldIds()) {
            columns.putObject(schema.field(fieldId).name())
                    .put("functionName", partitioning.function())
                    .put("numPartitions", partitioning.count())
                    .putArray("partitions")
                    .add(segment.partition());
        }
        return text(root);
    }

    private static String text(Object value) {
        return new String(Json.bytes(value), UTF_8);
    }
}
