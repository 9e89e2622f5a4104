package io.winnow.segment.column;

import com.github.luben.zstd.Zstd;
import java.util.Arrays;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Compresses pages and gives them their headers. The columns of a row group share one, and so its buffers. */
public final class PageCompressor {
    /** Compression is most of a merge's work, and higher levels gain little on encoded pages. */
    private static final int ZSTD_LEVEL = 1;

    private final ByteSink body = new ByteSink(0);
    private final ByteSink compressed = new ByteSink(0);

    /** An empty buffer for the body of a data page, valid until the next call. */
    ByteSink body(int capacity) {
        body.size = 0;
        body.reserve(capacity);
        return body;
    }

    EncodedPage dictionary(Values values) {
        PageHeader header = new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(values.count, Encoding.PLAIN));
        return compress(header, values.bytes);
    }

    EncodedPage data(int entries, Encoding encoding, ByteSink content) {
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE));
        return compress(header, content);
    }

    private EncodedPage compress(PageHeader header, ByteSink content) {
        compressed.reserve(Math.toIntExact(Zstd.compressBound(content.size)));
        byte[] target = compressed.data;
        long result = Zstd.compressByteArray(target, 0, target.length, content.data, 0, content.size, ZSTD_LEVEL);
        if (Zstd.isError(result)) {
            throw new IllegalStateException("Cannot compress a page: " + Zstd.getErrorName(result));
        }
        int size = (int) result;
        header.setUncompressed_page_size(content.size)
                .setCompressed_page_size(size)
                .setCrc(EncodedPage.crc(target, 0, size));
        byte[] headerBytes = Thrift.bytes(header, Util::writePageHeader);
        byte[] page = Arrays.copyOf(headerBytes, headerBytes.length + size);
        System.arraycopy(target, 0, page, headerBytes.length, size);
        return new EncodedPage(page, headerBytes.length + content.size);
    }
}
