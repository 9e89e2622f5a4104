package io.winnow.ingest.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.RowSource;
import io.winnow.ingest.text.JsonRowSource;
import io.winnow.table.config.DecoderConfig;
import io.winnow.table.config.TableConfig;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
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
        return (key, value) -> {
            List<@Nullable Object[]> rows = new ArrayList<>();
            if (value == null) {
                return rows;
            }
            try (RowSource source = new JsonRowSource(new ByteArrayInputStream(value), UTF_8, matcher)) {
                for (@Nullable Object[] row = source.next(); row != null; row = source.next()) {
                    rows.add(row);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return rows;
        };
    }
}
