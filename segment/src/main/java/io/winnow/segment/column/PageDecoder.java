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

/** Turns the pages of one chunk into arrays. */
final class PageDecoder {
    final DecodedPage page;

    private final Leaf leaf;
    private final CompressionCodecName codec;
    /** Shows the values of a plain page where they are. */
    private final Values inPlace;

    private final Values unpacked;
    private @Nullable Values dictionary;
    private byte[] buffer = new byte[0];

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

    int widestEntry() {
        return dictionary == null ? 0 : dictionary.maxPlainSize();
    }

    void decodeDictionary(PageHeader header, byte[] body) throws FormatException {
        byte[] data = new byte[header.getUncompressed_page_size()];
        decompress(codec, body, 0, header.getCompressed_page_size(), data, data.length);
        dictionary = new Values(leaf.storage());
        dictionary.wrap(data, 0, data.length, header.getDictionary_page_header().getNum_values(), leaf.isForeign());
    }

    void shareDictionaryWith(PageDecoder other) {
        other.dictionary = dictionary;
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
        int entries = header.getNum_values();
        int position = 0;
        if (leaf.isList()) {
            Encoding encoding = header.getRepetition_level_encoding();
            position = sectionEnd(encoding, 0, (long) entries * leaf.repetitionBits(), size);
            decodeRepetitions(encoding, buffer, prefixBytes(encoding), position, entries);
        }
        Encoding encoding = header.getDefinition_level_encoding();
        int valuesFrom =
                leaf.present() == 0 ? 0 : sectionEnd(encoding, position, (long) entries * leaf.definitionBits(), size);
        int valueCount = decodeDefinitions(encoding, buffer, position + prefixBytes(encoding), valuesFrom, entries);
        decodeValues(header.getEncoding(), valuesFrom, size, valueCount);
    }

    private static int prefixBytes(Encoding levels) {
        return levels == Encoding.RLE ? Integer.BYTES : 0;
    }

    private int sectionEnd(Encoding encoding, int position, long packedBits, int size) throws FormatException {
        long end;
        if (encoding == Encoding.RLE) {
            end = position + Integer.BYTES + Integer.toUnsignedLong(ByteSink.intAt(buffer, position));
        } else if (encoding == Encoding.BIT_PACKED && leaf.isForeign()) {
            end = position + (packedBits + 7) / Byte.SIZE;
        } else {
            throw new FormatException("a page's levels are not in the RLE encoding");
        }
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
            decodeRepetitions(Encoding.RLE, body, 0, definitionsFrom, header.getNum_values());
        }
        int valueCount = decodeDefinitions(Encoding.RLE, body, definitionsFrom, valuesFrom, header.getNum_values());
        CompressionCodecName used = header.isIs_compressed() ? codec : CompressionCodecName.UNCOMPRESSED;
        decompress(used, body, valuesFrom, bodySize - valuesFrom, buffer, size - valuesFrom);
        decodeValues(header.getEncoding(), 0, size - valuesFrom, valueCount);
    }

    private static void decompress(
            CompressionCodecName codec, byte[] source, int offset, int length, byte[] target, int size)
            throws FormatException {
        try {
            Codecs.decompress(codec, source, offset, length, target, size);
        } catch (IOException e) {
            throw new FormatException("a page cannot be decompressed", e);
        }
    }

    private void decodeRepetitions(Encoding encoding, byte[] data, int from, int to, int entries)
            throws FormatException {
        page.repetitions = DecodedPage.atLeast(page.repetitions, entries);
        Levels.decode(encoding, data, from, to, leaf.depth(), page.repetitions, entries);
        if (entries > 0 && page.repetitions[0] != 0 && !leaf.isForeign()) {
            throw new FormatException("a page starts in the middle of a row");
        }
    }

    /** Also finds where each row starts. Returns the number of values. */
    private int decodeDefinitions(Encoding encoding, byte[] data, int from, int to, int entries)
            throws FormatException {
        int present = leaf.present();
        // After a page without nulls, the arrays are already right for another that is no longer.
        if (page.dense
                && entries <= page.rows
                && (present == 0
                        || (present == 1 && encoding == Encoding.RLE && Hybrid.isAllOnes(data, from, to, entries)))) {
            page.rows = entries;
            return entries;
        }
        page.definitions = DecodedPage.atLeast(page.definitions, entries);
        if (present > 0) {
            Levels.decode(encoding, data, from, to, present, page.definitions, entries);
        }
        return page.index(entries);
    }

    private void decodeValues(Encoding encoding, int from, int to, int count) throws FormatException {
        page.indirect = false;
        page.values = unpacked;
        unpacked.clear();
        page.padded = to > from;
        if (count == 0) {
            return;
        }
        if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
            decodeIds(from, to, count);
        } else if (Deltas.canDecode(encoding, leaf.storage().type)) {
            Deltas.decode(encoding, buffer, from, to, count, unpacked);
        } else if (encoding == Encoding.RLE && leaf.storage().hasLayoutOf(Storage.BOOLEAN)) {
            decodeBooleanRuns(from, to, count);
        } else if (encoding != Encoding.PLAIN) {
            fallbackPages++;
            FallbackValues.decode(leaf, encoding, ByteBuffer.wrap(buffer, from, to - from), count, unpacked);
        } else if (leaf.storage().hasLayoutOf(Storage.BOOLEAN)) {
            if ((count + 7) / Byte.SIZE > to - from) {
                throw new FormatException("a page is too short for its " + count + " values");
            }
            for (int i = 0; i < count; i++) {
                unpacked.addBoolean((buffer[from + (i >>> 3)] >>> (i & 7) & 1) != 0);
            }
        } else {
            inPlace.wrap(buffer, from, to, count, leaf.isForeign());
            page.values = inPlace;
            page.padded = inPlace.bytes.size < to;
        }
    }

    private void decodeBooleanRuns(int from, int to, int count) throws FormatException {
        int[] bits = new int[count];
        Hybrid.decode(buffer, from + Integer.BYTES, sectionEnd(Encoding.RLE, from, 0, to), 1, bits, count);
        for (int bit : bits) {
            unpacked.addBoolean(bit != 0);
        }
    }

    private void decodeIds(int from, int to, int count) throws FormatException {
        if (dictionary == null) {
            throw new FormatException("a page refers to a dictionary that its chunk lacks");
        }
        int[] ids = DecodedPage.atLeast(page.ids, count);
        Hybrid.decode(buffer, from + 1, to, buffer[from], ids, count);
        int last = dictionary.count - 1;
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= ids[i] | (last - ids[i]);
        }
        if (signs < 0) {
            throw new FormatException("a page refers to an entry that its dictionary lacks");
        }
        page.ids = ids;
        page.values = dictionary;
        page.indirect = true;
    }
}
