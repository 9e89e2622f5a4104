package io.winnow.query;

import io.winnow.spi.data.Column;
import io.winnow.spi.execute.Sql;
import io.winnow.table.config.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Chosen rows of segments as a relation: the table's columns, read by field id, and {@link Sql#SOURCE}.
 *
 * @param files at least one
 */
public record SegmentView(List<Column> columns, List<Part> files) {
    /** @param rows all that the file stores */
    public record Part(Path file, long rows, RoaringBitmap chosen) {
        public static Part whole(Path file, long rows) {
            return new Part(file, rows, RoaringBitmap.bitmapOfRange(0, rows));
        }
    }

    /** The position in {@link #files} that a value of {@link Sql#SOURCE} names. */
    public static int fileOf(long source) {
        return (int) (source >> Integer.SIZE);
    }

    public static int docIdOf(long source) {
        return (int) source;
    }

    /** Defines {@link Sql#INPUT}, with {@link Sql#TIME} too. */
    public void defineWithTime(Engine engine, @Nullable Field time) throws IOException {
        engine.execute("CREATE VIEW stored AS " + select());
        engine.execute("CREATE VIEW " + Sql.INPUT + " AS " + TimeColumn.addedTo("stored", time, engine));
    }

    /** Defines {@link Sql#INPUT}. */
    public void define(Engine engine) throws IOException {
        engine.execute("CREATE OR REPLACE VIEW " + Sql.INPUT + " AS " + select());
    }

    /** Inside, columns go by their ids, so that no name can hide one of DuckDB's own. */
    public String select() throws QueryException {
        return """
                SELECT %s, (file_index::BIGINT << 32) + file_row_number AS %s
                FROM read_parquet([%s], hive_partitioning = false, schema = MAP {%s})
                WHERE %s""".formatted(
                list(columns, column -> "c" + column.id() + " AS " + Sql.quote(column.name())),
                Sql.SOURCE,
                list(files, part -> SqlText.string(part.file().toString())),
                list(
                        columns,
                        column -> "%s: {name: 'c%1$s', type: '%s', default_value: %s}"
                                .formatted(
                                        column.id(),
                                        SqlText.type(column),
                                        "CAST(" + SqlText.literal(column, column.initialValue()) + " AS VARCHAR)")),
                isChosen());
    }

    /** One bit for each stored row, file after file, the first being the most significant. */
    private String isChosen() throws QueryException {
        if (files.stream().allMatch(part -> part.chosen().getLongCardinality() == part.rows())) {
            return "true";
        }
        long total = files.stream().mapToLong(Part::rows).sum();
        if (total > Integer.MAX_VALUE) {
            throw new QueryException("A query takes at most " + Integer.MAX_VALUE
                    + " stored rows if some are left out, and the inputs have " + total + ". Plan smaller subtasks.");
        }
        byte[] bits = new byte[(int) (total / Byte.SIZE) + 1];
        List<Integer> offsets = new ArrayList<>();
        int offset = 0;
        for (Part part : files) {
            offsets.add(offset);
            for (IntIterator docIds = part.chosen().getIntIterator(); docIds.hasNext(); ) {
                int bit = offset + docIds.next();
                bits[bit / Byte.SIZE] |= (byte) (0x80 >> bit % Byte.SIZE);
            }
            offset += (int) part.rows();
        }
        return "get_bit(from_base64('%s')::BIT, (%s[file_index::BIGINT + 1] + file_row_number)::INTEGER) = 1"
                .formatted(Base64.getEncoder().encodeToString(bits), offsets);
    }

    private static <T> String list(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }
}
