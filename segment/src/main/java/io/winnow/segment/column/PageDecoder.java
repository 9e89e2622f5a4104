package io.winnow.segment.column;

import io.winnow.segment.io.Codecs;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/** Turns the pages of one chunk into arrays. It decodes plain values and dictionary ids itself. */
final class PageDecoder {
    final DecodedPage page;

    private final Leaf leaf;
    private final CompressionCodecName codec;
    /** Shows the values of a plain page where they are. */
    private final Values inPlace;

    private final Values unpacked;
    private @Nullable Values dictionary;
    private byte[] buffer = new byte[0];
    private int[] repetitions = new int[0];
    private int fallbackPages;

    PageDecoder(StoredChunk chunk) {
        this.leaf = chunk.leaf();
        this.codec = CompressionCodecName.fromParquet(chunk.meta().getCodec());
        this.page = new DecodedPage(leaf);
        this.inPlace = new Values(leaf.storage());
        this.unpacked = new Values(leaf.storage());
    }

    int fallbackPages() {
        return fallbackPages;
    }

    void decodeDictionary(PageHeader header, byte[] body) throws FormatException {
        byte[] data = new byte[header.getUncompressed_page_size()];
        decompress(codec, body, 0, header.getCompressed_page_size(), data, data.length);
        dictionary = new Values(leaf.storage());
        dictionary.wrap(data, 0, data.length, header.getDictionary_page_header().getNum_values());
    }

    void decode(PageHeader header, byte[] body) throws FormatException {
        int size = header.getUncompressed_page_size();
        if (buffer.length < size) {
            buffer = new byte[Math.max(size, size + size / 8)];
        }
        if (header.getType() == PageType.DATA_PAGE) {
            decompress(codec, body, 0, header.getCompressed_page_size(), buffer, size);
            decodeVersion1(header.getData_page_header(), size);
        } else {
            decodeVersion2(header.getData_page_header_v2(), body, header.getCompressed_page_size(), size);
        }
    }

    private void decodeVersion1(DataPageHeader header, int size) throws FormatException {
        if (header.getDefinition_level_encoding() != Encoding.RLE
                || (leaf.isList() && header.getRepetition_level_encoding() != Encoding.RLE)) {
            throw new FormatException("a page's levels are not in the RLE encoding");
        }
        int entries = header.getNum_values();
        int position = 0;
        if (leaf.isList()) {
            position = sectionEnd(0, size);
            decodeRepetitions(buffer, Integer.BYTES, position, entries);
        }
        int valuesFrom = sectionEnd(position, size);
        int valueCount = decodeDefinitions(buffer, position + Integer.BYTES, valuesFrom, entries);
        decodeValues(header.getEncoding(), valuesFrom, size, valueCount);
    }

    private int sectionEnd(int position, int size) throws FormatException {
        long end = position + Integer.BYTES + Integer.toUnsignedLong(ByteSink.intAt(buffer, position));
        if (end > size) {
            throw new FormatException("a page's levels run past its end");
        }
        return (int) end;
    }

    private void decodeVersion2(DataPageHeaderV2 header, byte[] body, int bodySize, int size) throws FormatException {
        int definitionsFrom = header.getRepetition_levels_byte_length();
        int valuesFrom = definitionsFrom + header.getDefinition_levels_byte_length();
        if (definitionsFrom < 0 || valuesFrom < definitionsFrom || valuesFrom > Math.min(bodySize, size)) {
            throw new FormatException("a page's levels run past its end");
        }
        if (leaf.isList()) {
            decodeRepetitions(body, 0, definitionsFrom, header.getNum_values());
        }
        int valueCount = decodeDefinitions(body, definitionsFrom, valuesFrom, header.getNum_values());
        CompressionCodecName used = header.isIs_compressed() ? codec : CompressionCodecName.UNCOMPRESSED;
        decompress(used, body, valuesFrom, bodySize - valuesFrom, buffer, size - valuesFrom);
        decodeValues(header.getEncoding(), 0, size - valuesFrom, valueCount);
    }

    private static void decompress(
            CompressionCodecName codec, byte[] source, int offset, int length, byte[] target, int size)
            throws FormatException {
        try {
            if (size > 0) {
                Codecs.decompress(codec, source, offset, length, target, size);
            }
        } catch (IOException e) {
            throw new FormatException("a page cannot be decompressed", e);
        }
    }

    private void decodeRepetitions(byte[] data, int from, int to, int entries) throws FormatException {
        repetitions = atLeast(repetitions, entries);
        Hybrid.decode(data, from, to, 1, repetitions, entries);
        if (entries > 0 && repetitions[0] != 0) {
            throw new FormatException("a page starts in the middle of a row");
        }
    }

    /** Also finds where each row starts. Returns the number of values. */
    private int decodeDefinitions(byte[] data, int from, int to, int entries) throws FormatException {
        // After a page without nulls, the arrays are already right for another that is no longer.
        if (page.dense && entries <= page.rows && Hybrid.isAllOnes(data, from, to, entries)) {
            page.rows = entries;
            return entries;
        }
        int[] definitions = atLeast(page.definitions, entries);
        int[] firstValues = atLeast(page.firstValues, entries);
        page.definitions = definitions;
        page.firstValues = firstValues;
        Hybrid.decode(data, from, to, leaf.definitionBits(), definitions, entries);
        int values = 0;
        if (!leaf.isList()) {
            for (int row = 0; row < entries; row++) {
                firstValues[row] = values;
                values += definitions[row];
            }
            page.rows = entries;
            page.dense = values == entries;
            return values;
        }
        page.firstEntries = atLeast(page.firstEntries, entries + 1);
        int present = leaf.present();
        int rows = 0;
        for (int entry = 0; entry < entries; entry++) {
            if (repetitions[entry] == 0) {
                page.firstEntries[rows] = entry;
                firstValues[rows++] = values;
            }
            values += definitions[entry] == present ? 1 : 0;
        }
        page.firstEntries[rows] = entries;
        page.rows = rows;
        return values;
    }

    private void decodeValues(Encoding encoding, int from, int to, int count) throws FormatException {
        page.indirect = false;
        page.values = unpacked;
        unpacked.clear();
        if (count == 0) {
            return;
        }
        if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
            decodeIds(from, to, count);
        } else if (encoding != Encoding.PLAIN) {
            fallbackPages++;
            FallbackValues.decode(leaf, encoding, ByteBuffer.wrap(buffer, from, to - from), count, unpacked);
        } else if (leaf.storage() == Storage.BOOLEAN) {
            if ((count + 7) / Byte.SIZE > to - from) {
                throw new FormatException("a page is too short for its " + count + " values");
            }
            for (int i = 0; i < count; i++) {
                unpacked.addBoolean((buffer[from + (i >>> 3)] >>> (i & 7) & 1) != 0);
            }
        } else {
            inPlace.wrap(buffer, from, to, count);
            page.values = inPlace;
        }
    }

    private void decodeIds(int from, int to, int count) throws FormatException {
        if (dictionary == null) {
            throw new FormatException("a page refers to a dictionary that its chunk lacks");
        }
        int[] ids = atLeast(page.ids, count);
        Hybrid.decode(buffer, from + 1, to, buffer[from], ids, count);
        int entries = dictionary.count;
        for (int i = 0; i < count; i++) {
            if (ids[i] < 0 || ids[i] >= entries) {
                throw new FormatException("a page refers to an entry that its dictionary lacks");
            }
        }
        page.ids = ids;
        page.values = dictionary;
        page.indirect = true;
    }

    private static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : new int[length];
    }
}
