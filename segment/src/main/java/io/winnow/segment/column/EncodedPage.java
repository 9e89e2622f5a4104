package io.winnow.segment.column;

import com.github.luben.zstd.Zstd;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** A page as it lies in a file: its header, then its compressed body. */
record EncodedPage(byte[] bytes, int uncompressedSize) {
    /** Compression is most of a merge's work, and higher levels gain little on encoded pages. */
    private static final int ZSTD_LEVEL = 1;

    static EncodedPage dictionary(Values values) {
        PageHeader header = new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(values.count, Encoding.PLAIN));
        return compress(header, values.bytes);
    }

    static EncodedPage data(int entries, Encoding encoding, ByteSink body) {
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE));
        return compress(header, body);
    }

    static int crc(byte[] data, int offset, int length) {
        CRC32 crc = new CRC32();
        crc.update(data, offset, length);
        return (int) crc.getValue();
    }

    private static EncodedPage compress(PageHeader header, ByteSink body) {
        byte[] compressed = new byte[Math.toIntExact(Zstd.compressBound(body.size))];
        long result = Zstd.compressByteArray(compressed, 0, compressed.length, body.data, 0, body.size, ZSTD_LEVEL);
        if (Zstd.isError(result)) {
            throw new IllegalStateException("Cannot compress a page: " + Zstd.getErrorName(result));
        }
        int size = (int) result;
        header.setUncompressed_page_size(body.size)
                .setCompressed_page_size(size)
                .setCrc(crc(compressed, 0, size));
        byte[] headerBytes = Thrift.bytes(header, Util::writePageHeader);
        byte[] page = Arrays.copyOf(headerBytes, headerBytes.length + size);
        System.arraycopy(compressed, 0, page, headerBytes.length, size);
        return new EncodedPage(page, headerBytes.length + body.size);
    }
}
