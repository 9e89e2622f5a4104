package io.winnow.table.config;

import org.jspecify.annotations.Nullable;

/** How a topic's messages become rows. */
public record DecoderConfig(Format format, ReadOptions options) {
    public enum Format {
        JSON
    }

    /** Reads the {@code stream.kafka.decoder.*} keys of a stream's map. */
    static DecoderConfig parse(Section stream, Schema schema, @Nullable UpsertRules upsert) {
        stream.requiredText("stream.kafka.decoder.class.name", "the name of a decoder");
        return new DecoderConfig(Format.JSON, ReadOptions.NONE);
    }
}
