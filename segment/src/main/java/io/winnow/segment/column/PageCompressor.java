package io.winnow.segment.column;

import com.github.luben.zstd.Zstd;
import io.winnow.spi.data.Codec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/** Compresses pages and gives them their headers. The columns of a row group share one, and so its buffers. */
public final class PageCompressor {
    private final Codec codec;
    private final ByteSink body = new ByteSink(0);
    private final ByteSink compressed = new ByteSink(0);

    public PageCompressor(Codec codec) {
        this.codec = codec;
    }

    Codec codec() {
        return codec;
    }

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
        int size;
        try {
            size = switch (codec.kind()) {
                case ZSTD -> zstd(content);
                case SNAPPY ->
                    Snappy.compress(content.data, 0, content.size, room(Snappy.maxCompressedLength(content.size)), 0);
                case GZIP -> gzip(content);
                case LZ4 -> lz4(content);
                case UNCOMPRESSED -> content.size;
            };
        } catch (IOException e) {
            throw new IllegalStateException("Cannot compress a page: " + e.getMessage(), e);
        }
        byte[] target = codec.kind() == Codec.Kind.UNCOMPRESSED ? content.data : compressed.data;
        header.setUncompressed_page_size(content.size)
                .setCompressed_page_size(size)
                .setCrc(EncodedPage.crc(target, 0, size));
        byte[] headerBytes = Thrift.bytes(header, Util::writePageHeader);
        byte[] page = Arrays.copyOf(headerBytes, headerBytes.length + size);
        System.arraycopy(target, 0, page, headerBytes.length, size);
        return new EncodedPage(page, headerBytes.length + content.size);
    }

    private int zstd(ByteSink content) throws IOException {
        byte[] target = room(Math.toIntExact(Zstd.compressBound(content.size)));
        long result = Zstd.compressByteArray(target, 0, target.length, content.data, 0, content.size, codec.level());
        if (Zstd.isError(result)) {
            throw new IOException(Zstd.getErrorName(result));
        }
        return (int) result;
    }

    private int lz4(ByteSink content) {
        LZ4Compressor lz4 = LZ4Factory.safeInstance().fastCompressor();
        return lz4.compress(content.data, 0, content.size, room(lz4.maxCompressedLength(content.size)), 0);
    }

    private int gzip(ByteSink content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(content.data, 0, content.size);
        }
        System.arraycopy(packed.toByteArray(), 0, room(packed.size()), 0, packed.size());
        return packed.size();
    }

    private byte[] room(int bytes) {
        compressed.reserve(bytes);
        return compressed.data;
    }
}
