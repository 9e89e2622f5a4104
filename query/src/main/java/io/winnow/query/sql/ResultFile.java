package io.winnow.query.sql;

import com.fasterxml.jackson.core.JsonGenerator;
import io.winnow.query.Engine;
import io.winnow.query.ResultRows;
import io.winnow.query.SqlText;
import io.winnow.spi.data.Bytes;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a query's rows as Pinot spells them. A result past a limit is refused, and never cut short. */
final class ResultFile {
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
            .toFormatter(Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final JsonGenerator json;
    private final List<String> types;

    private ResultFile(JsonGenerator json, List<String> types) {
        this.json = json;
        this.types = new ArrayList<>(types);
    }

    static Messages.Result write(Select select, Engine engine, SqlLimits limits, Path file) throws IOException {
        List<Engine.ResultColumn> columns = engine.describe(select.sql());
        List<ResultType> types =
                columns.stream().map(column -> ResultType.of(column.type())).toList();
        String fetch = IntStream.range(0, types.size())
                .mapToObj(index ->
                        "CAST(#%d AS %s)".formatted(index + 1, types.get(index).fetchedAs()))
                .collect(Collectors.joining(
                        ", ",
                        "SELECT ",
                        " FROM query(" + SqlText.string(select.sql()) + ") LIMIT " + (limits.rows() + 1)));
        try (ResultRows rows = engine.select(fetch);
                FileChannel out = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
                JsonGenerator json = Json.MAPPER.createGenerator(Channels.newOutputStream(out))) {
            ResultFile result =
                    new ResultFile(json, types.stream().map(ResultType::name).toList());
            long count = 0;
            json.writeStartArray();
            for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
                result.writeRow(row);
                if (++count > limits.rows()) {
                    throw tooLarge(limits.rows() + " rows", "maxRows");
                }
                if (out.position() + json.getOutputBuffered() > limits.resultBytes()) {
                    throw tooLarge(limits.resultBytes() + " bytes", "maxResultSize");
                }
            }
            json.writeEndArray();
            return new Messages.Result(
                    columns.stream().map(Engine.ResultColumn::name).toList(), result.types, count);
        }
    }

    private void writeRow(@Nullable Object[] row) throws IOException {
        json.writeStartArray();
        for (int column = 0; column < row.length; column++) {
            writeValue(column, row[column]);
        }
        json.writeEndArray();
    }

    private void writeValue(int column, @Nullable Object value) throws IOException {
        if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                writeValue(column, item);
            }
            json.writeEndArray();
        } else if (value instanceof Instant time) {
            json.writeString(TIMESTAMP.format(time));
        } else if (value instanceof Bytes) {
            json.writeString(value.toString());
        } else {
            if (value instanceof BigInteger number && number.bitLength() >= Long.SIZE) {
                types.set(column, types.get(column).replace("LONG", "BIG_DECIMAL"));
            }
            json.writeObject(value);
        }
    }

    private static SqlException tooLarge(String limit, String setting) {
        return new SqlException(
                SqlError.LIMIT_EXCEEDED,
                "The result has more than %s. Add a LIMIT, export the table, or raise controller.query.%s."
                        .formatted(limit, setting));
    }
}
