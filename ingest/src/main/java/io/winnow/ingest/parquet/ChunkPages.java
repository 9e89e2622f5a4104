package io.winnow.ingest.parquet;

import io.winnow.ingest.read.Refusals;
import io.winnow.segment.io.Codecs;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column chunk from disk a page at a time. The library's reader loads a whole row group, and some writers
 * make those as large as the file.
 */
final class ChunkPages implements PageReader {
    private static final int HEADER_BUFFER_SIZE = 1024;

    private final FileChannel file;
    private final ColumnDescriptor column;
    private final ColumnChunkMetaData chunk;
    private final LongConsumer memory;
    private long offset;
    private long valuesLeft;
    private long rowsLeft;
    private long dataPageBytes;

    /** @param memory told of each change in the bytes held, before they are allocated; it may throw */
    ChunkPages(FileChannel file, ColumnDescriptor column, ColumnChunkMetaData chunk, long rows, LongConsumer memory) {
        requireSupportedCodec(chunk);
        this.file = file;
        this.column = column;
        this.chunk = chunk;
        rowsLeft = rows;
        this.memory = memory;
        offset = chunk.getStartingPos();
        valuesLeft = chunk.getValueCount();
    }

    private static void requireSupportedCodec(ColumnChunkMetaData chunk) {
        if (chunk.getCodec() == CompressionCodecName.LZO) {
            throw new WinnowException(
                    ErrorCode.INVALID_FILE,
                    "Column " + Refusals.quote(chunk.getPath().toDotString()) + " is compressed with "
                            + chunk.getCodec() + ", which is not supported. Write the file with ZSTD or SNAPPY.");
        }
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getValueCount();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            long start = offset;
            PageHeader header = readHeader();
            if (header.getType() != PageType.DICTIONARY_PAGE) {
                offset = start;
                return null;
            }
            DictionaryPageHeader dictionary = header.getDictionary_page_header();
            if (dictionary.getNum_values() > header.getUncompressed_page_size()) {
                throw new IOException("A dictionary has more values than bytes");
            }
            memory.accept(size(header));
            return new DictionaryPage(
                    decompress(readBody(header), 0, header),
                    dictionary.getNum_values(),
                    encoding(dictionary.getEncoding()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public @Nullable DataPage readPage() {
        try {
            while (valuesLeft > 0) {
                PageHeader header = readHeader();
                memory.accept(size(header) - dataPageBytes);
                dataPageBytes = size(header);
                byte[] body = readBody(header);
                if (header.getType() == PageType.DATA_PAGE || header.getType() == PageType.DATA_PAGE_V2) {
                    DataPage page = header.getType() == PageType.DATA_PAGE ? v1(header, body) : v2(header, body);
                    count(page);
                    if (page.getValueCount() > 0) {
                        return page;
                    }
                }
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The library trusts the footer's row count, and would drop or invent rows to meet it. */
    private void count(DataPage page) throws IOException {
        valuesLeft -= page.getValueCount();
        rowsLeft -= page instanceof DataPageV1 v1 ? rowsIn(v1) : ((DataPageV2) page).getRowCount();
        if (rowsLeft < 0 || (valuesLeft <= 0 && rowsLeft > 0)) {
            throw new IOException("A column does not have the rows of its row group");
        }
    }

    private int rowsIn(DataPageV1 page) throws IOException {
        if (column.getMaxRepetitionLevel() == 0) {
            return page.getValueCount();
        }
        ValuesReader levels = page.getRlEncoding().getValuesReader(column, ValuesType.REPETITION_LEVEL);
        levels.initFromPage(page.getValueCount(), page.getBytes().toInputStream());
        int rows = 0;
        for (int value = 0; value < page.getValueCount(); value++) {
            rows += levels.readInteger() == 0 ? 1 : 0;
        }
        return rows;
    }

    private DataPage v1(PageHeader header, byte[] body) throws IOException {
        DataPageHeader page = header.getData_page_header();
        return new DataPageV1(
                decompress(body, 0, header),
                page.getNum_values(),
                header.getUncompressed_page_size(),
                null,
                encoding(page.getRepetition_level_encoding()),
                encoding(page.getDefinition_level_encoding()),
                encoding(page.getEncoding()));
    }

    /** The levels of such a page come first and are never compressed. */
    private DataPage v2(PageHeader header, byte[] body) throws IOException {
        DataPageHeaderV2 page = header.getData_page_header_v2();
        int repetitionBytes = page.getRepetition_levels_byte_length();
        int levelBytes = repetitionBytes + page.getDefinition_levels_byte_length();
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(body, 0, repetitionBytes),
                BytesInput.from(body, repetitionBytes, levelBytes - repetitionBytes),
                encoding(page.getEncoding()),
                page.isIs_compressed()
                        ? decompress(body, levelBytes, header)
                        : BytesInput.from(body, levelBytes, body.length - levelBytes),
                null);
    }

    private PageHeader readHeader() throws IOException {
        BoundedInputStream counted = BoundedInputStream.builder()
                .setInputStream(
                        new BufferedInputStream(Channels.newInputStream(file.position(offset)), HEADER_BUFFER_SIZE))
                .get();
        PageHeader header = Util.readPageHeader(counted);
        offset += counted.getCount();
        if (header.getCompressed_page_size() > file.size() - offset) {
            throw new IOException("A page runs past the end of the file");
        }
        return header;
    }

    private byte[] readBody(PageHeader header) throws IOException {
        byte[] body = new byte[header.getCompressed_page_size()];
        IOUtils.readFully(file.position(offset), ByteBuffer.wrap(body));
        offset += body.length;
        if (header.isSetCrc()) {
            CRC32 crc = new CRC32();
            crc.update(body);
            if ((int) crc.getValue() != header.getCrc()) {
                throw new IOException("A page does not match its checksum");
            }
        }
        return body;
    }

    private BytesInput decompress(byte[] body, int start, PageHeader header) throws IOException {
        byte[] page = new byte[header.getUncompressed_page_size() - start];
        Codecs.decompress(chunk.getCodec(), body, start, body.length - start, page, page.length);
        return BytesInput.from(page);
    }

    private static long size(PageHeader header) {
        return Math.max(header.getCompressed_page_size(), header.getUncompressed_page_size());
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }
}
