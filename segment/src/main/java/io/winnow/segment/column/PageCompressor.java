package io.winnow.segment.column;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import io.winnow.segment.io.Spares;
import io.winnow.spi.data.Codec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.xerial.snappy.Snappy;

/** Compresses pages and gives them their headers. Safe for many threads. */
public final class PageCompressor {
    /** Above this level a context is large, and making one is a small part of the work. */
    private static final int MAX_KEPT_LEVEL = 3;

    private static final int MAX_KEPT_BYTES = 4 << 20;
    private static final Spares<Buffers> BUFFERS = new Spares<>(Buffers::new, buffers -> {});
    private static final Spares<ZstdCompressCtx> CONTEXTS = new Spares<>(ZstdCompressCtx::new, ZstdCompressCtx::close);

    private final Codec codec;

    private static final class Buffers {
        final ByteSink body = new ByteSink(0);
        final ByteSink compressed = new ByteSink(0);
    }

    public PageCompressor(Codec codec) {
        this.codec = codec;
    }

    Codec codec() {
        return codec;
    }

    EncodedPage dictionary(Values values) {
        PageHeader header = new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(values.count, Encoding.PLAIN));
        return compress(header, body -> body.add(values.bytes.data, 0, values.bytes.size));
    }

    /** @param content writes the levels and values into an empty buffer */
    EncodedPage data(int entries, Encoding encoding, Consumer<ByteSink> content) {
        return compress(EncodedPage.dataHeader(entries, encoding), content);
    }

    private EncodedPage compress(PageHeader header, Consumer<ByteSink> content) {
        Buffers buffers = BUFFERS.take();
        ByteSink body = buffers.body;
        body.size = 0;
        content.accept(body);
        int size = compress(body, buffers.compressed);
        byte[] result = codec.kind() == Codec.Kind.UNCOMPRESSED ? body.data : buffers.compressed.data;
        header.setUncompressed_page_size(body.size).setCompressed_page_size(size);
        EncodedPage page = EncodedPage.of(header.setCrc(EncodedPage.crc(result, 0, size)), result);
        if (body.data.length <= MAX_KEPT_BYTES) {
            BUFFERS.giveBack(buffers);
        }
        return page;
    }

    private int compress(ByteSink body, ByteSink out) {
        try {
            return switch (codec.kind()) {
                case ZSTD -> zstd(body, room(out, Math.toIntExact(Zstd.compressBound(body.size))));
                case SNAPPY ->
                    Snappy.compress(body.data, 0, body.size, room(out, Snappy.maxCompressedLength(body.size)), 0);
                case GZIP -> gzip(body, out);
                case LZ4 -> lz4(body, out);
                case UNCOMPRESSED -> body.size;
            };
        } catch (IOException | ZstdException e) {
            throw new IllegalStateException("Cannot compress a page: " + e.getMessage(), e);
        }
    }

    private int zstd(ByteSink body, byte[] target) {
        ZstdCompressCtx context = CONTEXTS.take();
        try {
            return context.setLevel(codec.level()).compressByteArray(target, 0, target.length, body.data, 0, body.size);
        } finally {
            if (codec.level() <= MAX_KEPT_LEVEL) {
                CONTEXTS.giveBack(context);
            } else {
                context.close();
            }
        }
    }

    private static int lz4(ByteSink body, ByteSink out) {
        LZ4Compressor lz4 = LZ4Factory.safeInstance().fastCompressor();
        return lz4.compress(body.data, 0, body.size, room(out, lz4.maxCompressedLength(body.size)), 0);
    }

    private static int gzip(ByteSink body, ByteSink out) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(body.data, 0, body.size);
        }
        System.arraycopy(packed.toByteArray(), 0, room(out, packed.size()), 0, packed.size());
        return packed.size();
    }

    private static byte[] room(ByteSink out, int bytes) {
        out.reserve(bytes);
        return out.data;
    }
}
