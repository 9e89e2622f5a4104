package io.winnow.ingest.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.Refusals;
import io.winnow.ingest.read.RowSource;
import io.winnow.ingest.text.CsvRowSource;
import io.winnow.ingest.text.JsonRowSource;
import io.winnow.table.config.DecoderConfig;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads each message as a small JSON or CSV file. */
final class TextDecoder extends ValueDecoder {
    private final boolean csv;
    private final ReadOptions options;
    private final ColumnMatcher matcher;
    private @Nullable CsvRowSource lastCsv;
    private @Nullable JsonRowSource lastJson;

    TextDecoder(DecoderConfig config, ColumnMatcher matcher) {
        csv = config.format() == DecoderConfig.Format.CSV;
        options = config.options();
        this.matcher = matcher;
    }

    @Override
    List<@Nullable Object[]> rows(byte @Nullable [] key, byte[] value) throws IOException {
        List<@Nullable Object[]> rows = new ArrayList<>(1);
        try (RowSource source = open(new ByteArrayInputStream(value))) {
            for (@Nullable Object[] row = source.next(); row != null; row = source.next()) {
                if (isAllNulls(row)) {
                    throw refusal(source.position() + " has no value for any of the columns "
                            + Refusals.quoteAll(
                                    matcher.fields().stream().map(Field::name).toList())
                            + "." + adviceOnWrappers(value));
                }
                rows.add(row);
            }
        }
        if (csv
                && rows.isEmpty()
                && (options.csv().header() == null || options.csv().skipHeader())) {
            throw refusal("The message has a header and no rows. If messages have no header line, set "
                    + options.prefix() + "header to the names of their columns, and leave out skipHeader.");
        }
        return rows;
    }

    private RowSource open(InputStream message) throws IOException {
        if (!csv) {
            lastJson = lastJson == null
                    ? new JsonRowSource(message, UTF_8, matcher, options)
                    : lastJson.another(message, UTF_8);
            return lastJson;
        }
        lastCsv =
                lastCsv == null ? new CsvRowSource(message, UTF_8, matcher, options) : lastCsv.another(message, UTF_8);
        return lastCsv;
    }

    private static String adviceOnWrappers(byte[] value) {
        String text = new String(value, UTF_8);
        if (text.contains("\"op\"") && text.contains("\"source\"")) {
            return " It looks like a change event: set " + DecoderConfig.CLASS_NAME + " to "
                    + DecoderConfig.DEBEZIUM_DECODER + ".";
        }
        return text.contains("\"payload\"") && text.contains("\"schema\"")
                ? " It looks wrapped by Kafka Connect: set the connector's value.converter.schemas.enable to false."
                : "";
    }
}
