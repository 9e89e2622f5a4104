package io.winnow.table.config;

import org.jspecify.annotations.Nullable;

/** The topic that a table consumes. */
public record StreamConfig(String topic, DecoderConfig decoder, FlushThresholds flush) {
    static @Nullable StreamConfig parse(Section streams, Section indexes, Schema schema, @Nullable UpsertRules upsert) {
        String instead = "remove it, and send rows to POST /tables/{name}/rows";
        indexes.refuse(instead, "streamConfigs");
        streams.refuse(instead, "streamConfigMaps");
        streams.keys().forEach(streams::accept);
        return null;
    }
}
