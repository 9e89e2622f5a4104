package io.winnow.segment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.OutputLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.zip.CRC32;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** Checks what a file says about itself (size, CRCs, statistics and page indexes) against the rows that it holds. */
final class FileAudit {
    private final byte[] file;

    private FileAudit(byte[] file) {
        this.file = file;
    }

    /** Checks the files against the limits and their own metadata, and that together they hold exactly these rows. */
    static void check(
            List<SegmentFile> segments, List<Column> columns, OutputLimits limits, List<List<Object>> expected)
            throws IOException {
        check(segments, columns, Codec.DEFAULT, limits, expected);
    }

    static void check(
            List<SegmentFile> segments,
            List<Column> columns,
            Codec codec,
            OutputLimits limits,
            List<List<Object>> expected)
            throws IOException {
        List<List<Object>> all = new ArrayList<>();
        for (SegmentFile segment : segments) {
            List<List<Object>> rows = Oracle.read(segment.path(), columns);
            byte[] bytes = Files.readAllBytes(segment.path());
            CRC32 crc = new CRC32();
            crc.update(bytes);
            assertThat(segment).isEqualTo(new SegmentFile(segment.path(), rows.size(), bytes.length, crc.getValue()));
            assertThat(segment.rows()).isBetween(1L, limits.maxRows());
            assertThat(segment.bytes()).isLessThanOrEqualTo(limits.maxBytes());
            new FileAudit(bytes).checkGroups(columns, codec, rows);
            all.addAll(rows);
        }
        Rows.assertSame(all, expected);
    }

    static FileMetaData footer(Path file) throws IOException {
        return new FileAudit(Files.readAllBytes(file)).footer();
    }

    static int footerStart(byte[] file) {
        return file.length
                - 8
                - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    }

    static List<PageLocation> pages(Path file, int group, int column) throws IOException {
        FileAudit audit = new FileAudit(Files.readAllBytes(file));
        ColumnChunk chunk =
                audit.footer().getRow_groups().get(group).getColumns().get(column);
        return Util.readOffsetIndex(audit.at(chunk.getOffset_index_offset())).getPage_locations();
    }

    private FileMetaData footer() throws IOException {
        return Util.readFileMetaData(at(footerStart(file)));
    }

    private ByteArrayInputStream at(long position) {
        return new ByteArrayInputStream(file, (int) position, file.length);
    }

    private void checkGroups(List<Column> columns, Codec codec, List<List<Object>> rows) throws IOException {
        int from = 0;
        for (RowGroup group : footer().getRow_groups()) {
            assertThat(group.getColumns())
                    .map(chunk -> chunk.getMeta_data().getCodec().name())
                    .hasSameSizeAs(columns)
                    .containsOnly(
                            codec.kind() == Codec.Kind.LZ4
                                    ? "LZ4_RAW"
                                    : codec.kind().name());
            List<List<Object>> groupRows = rows.subList(from, from + (int) group.getNum_rows());
            for (int i = 0; i < columns.size(); i++) {
                int index = i;
                List<Object> cells =
                        groupRows.stream().map(row -> row.get(index)).toList();
                checkChunk(group.getColumns().get(i), columns.get(i), cells);
            }
            from += groupRows.size();
        }
    }

    private void checkChunk(ColumnChunk chunk, Column column, List<Object> cells) throws IOException {
        ColumnMetaData meta = chunk.getMeta_data();
        List<Object> entries = entries(cells);
        List<Object> values = entries.stream().filter(Objects::nonNull).toList();
        boolean hasNaN = values.contains(Double.NaN) || values.contains(Float.NaN);
        Statistics statistics = meta.getStatistics();
        assertThat(meta.getNum_values()).isEqualTo(entries.size());
        assertThat(statistics.getNull_count()).isEqualTo(entries.size() - values.size());
        assertThat(statistics.isSetMin_value()).isEqualTo(!hasNaN && !values.isEmpty());
        assertThat(chunk.isSetColumn_index_offset()).isEqualTo(!hasNaN);
        if (statistics.isSetMin_value()) {
            checkBounds(column, statistics.getMin_value(), statistics.getMax_value(), values);
            assertThat(!statistics.is_min_value_exact || values.contains(bound(column, statistics.getMin_value())))
                    .isTrue();
            assertThat(!statistics.is_max_value_exact || values.contains(bound(column, statistics.getMax_value())))
                    .isTrue();
        }
        List<List<Object>> pages = checkPages(chunk, cells);
        if (!hasNaN) {
            checkColumnIndex(Util.readColumnIndex(at(chunk.getColumn_index_offset())), column, pages);
        }
    }

    /** Walks the pages, and returns the entries of each data page. */
    private List<List<Object>> checkPages(ColumnChunk chunk, List<Object> cells) throws IOException {
        ColumnMetaData meta = chunk.getMeta_data();
        List<PageLocation> locations =
                Util.readOffsetIndex(at(chunk.getOffset_index_offset())).getPage_locations();
        assertThat(locations.get(0).getOffset()).isEqualTo(meta.getData_page_offset());
        long start = meta.isSetDictionary_page_offset() ? meta.getDictionary_page_offset() : meta.getData_page_offset();
        List<List<Object>> pages = new ArrayList<>();
        long uncompressed = 0;
        for (long position = start; position < start + meta.getTotal_compressed_size(); ) {
            ByteArrayInputStream in = at(position);
            PageHeader header = Util.readPageHeader(in);
            int headerSize = (int) (file.length - in.available() - position);
            int size = headerSize + header.getCompressed_page_size();
            assertThat(header.isSetCrc()).isTrue();
            if (header.getType() == PageType.DATA_PAGE) {
                int page = pages.size();
                int first = (int) locations.get(page).getFirst_row_index();
                long end = page + 1 < locations.size() ? locations.get(page + 1).getFirst_row_index() : cells.size();
                pages.add(entries(cells.subList(first, (int) end)));
                assertThat(locations.get(page)).isEqualTo(new PageLocation(position, size, first));
                assertThat(header.getData_page_header().getNum_values())
                        .isEqualTo(pages.get(page).size());
                assertThat(meta.getEncodings())
                        .contains(header.getData_page_header().getEncoding());
            }
            uncompressed += headerSize + header.getUncompressed_page_size();
            position += size;
        }
        assertThat(pages.size()).isEqualTo(locations.size());
        assertThat(meta.getTotal_uncompressed_size()).isEqualTo(uncompressed);
        return pages;
    }

    private static void checkColumnIndex(ColumnIndex index, Column column, List<List<Object>> pages) {
        assertThat(index.getNull_pages()).hasSameSizeAs(pages);
        List<Object> mins = new ArrayList<>();
        List<Object> maxes = new ArrayList<>();
        for (int page = 0; page < pages.size(); page++) {
            List<Object> values =
                    pages.get(page).stream().filter(Objects::nonNull).toList();
            assertThat(index.getNull_pages().get(page)).isEqualTo(values.isEmpty());
            assertThat(index.getNull_counts().get(page))
                    .isEqualTo(pages.get(page).size() - values.size());
            if (!values.isEmpty()) {
                byte[] min = bytes(index.getMin_values().get(page));
                byte[] max = bytes(index.getMax_values().get(page));
                checkBounds(column, min, max, values);
                mins.add(bound(column, min));
                maxes.add(bound(column, max));
            }
        }
        if (index.getBoundary_order() != BoundaryOrder.UNORDERED) {
            Comparator<Object> order = FileAudit::compare;
            order = index.getBoundary_order() == BoundaryOrder.ASCENDING ? order : order.reversed();
            assertThat(mins).isSortedAccordingTo(order);
            assertThat(maxes).isSortedAccordingTo(order);
        }
    }

    /** A bound is the extreme value itself, unless that is a zero or a long string. */
    private static void checkBounds(Column column, byte[] min, byte[] max, List<Object> values) {
        Object smallest = Collections.min(values, FileAudit::compare);
        Object largest = Collections.max(values, FileAudit::compare);
        if (isLong(smallest)) {
            assertThat(compare(bound(column, min), smallest)).isNegative();
            assertThat(min.length).isBetween(61, 64);
        } else {
            assertThat(bound(column, min)).isEqualTo(zeroAs(smallest, -0.0));
        }
        if (values.stream().anyMatch(FileAudit::isLong)) {
            assertThat(compare(bound(column, max), largest)).isNotNegative();
        } else {
            assertThat(bound(column, max)).isEqualTo(zeroAs(largest, 0.0));
        }
    }

    private static boolean isLong(Object value) {
        return (value instanceof String || value instanceof Bytes) && ParquetJavaWriter.binary(value).length > 64;
    }

    private static Object zeroAs(Object value, double zero) {
        if (value instanceof Float number && number == 0) {
            return (float) zero;
        }
        return value instanceof Double number && number == 0 ? (Object) zero : value;
    }

    @SuppressWarnings("unchecked")
    static int compare(Object left, Object right) {
        return left instanceof String || left instanceof UUID
                ? Arrays.compareUnsigned(ParquetJavaWriter.binary(left), ParquetJavaWriter.binary(right))
                : ((Comparable<Object>) left).compareTo(right);
    }

    private static Object bound(Column column, byte[] bytes) {
        ByteBuffer little = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return switch (column.type()) {
            case INT -> little.getInt();
            case LONG -> little.getLong();
            case FLOAT -> little.getFloat();
            case DOUBLE -> little.getDouble();
            case BOOLEAN -> little.get() == 1;
            case TIMESTAMP -> Instant.EPOCH.plus(little.getLong(), ChronoUnit.MICROS);
            case STRING, JSON -> {
                String text = new String(bytes, UTF_8);
                assertThat(text.getBytes(UTF_8))
                        .as("a bound that is valid UTF-8")
                        .isEqualTo(bytes);
                yield text;
            }
            case BYTES -> Bytes.copyOf(bytes);
            case UUID ->
                new UUID(
                        ByteBuffer.wrap(bytes).getLong(), ByteBuffer.wrap(bytes).getLong(8));
            case BIG_DECIMAL -> new BigDecimal(new BigInteger(bytes), column.scale());
        };
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    /** One for each value, null or empty list. */
    private static List<Object> entries(List<Object> cells) {
        List<Object> entries = new ArrayList<>();
        for (Object cell : cells) {
            if (cell instanceof List<?> list) {
                entries.addAll(list.isEmpty() ? Collections.singletonList(null) : list);
            } else {
                entries.add(cell);
            }
        }
        return entries;
    }
}
