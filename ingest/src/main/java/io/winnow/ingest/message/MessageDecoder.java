package io.winnow.ingest.message;

import static java.util.Objects.requireNonNull;

import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.table.config.DecoderConfig;
import io.winnow.table.config.TableConfig;
import io.winnow.table.error.WinnowException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a topic's messages into rows, laid out as the matcher's fields. One thread uses it at a time. */
public interface MessageDecoder {
    /**
     * No rows for a message that is to be skipped.
     *
     * @throws WinnowException if the message cannot be decoded; the next one still can
     */
    List<@Nullable Object[]> decode(byte @Nullable [] key, byte @Nullable [] value);

    static MessageDecoder of(DecoderConfig decoder, TableConfig table, ColumnMatcher matcher) {
        return switch (decoder.format()) {
            case JSON, CSV -> new TextDecoder(decoder, matcher);
            case DEBEZIUM -> new DebeziumDecoder(requireNonNull(decoder.debezium()), table, matcher);
        };
    }
}
