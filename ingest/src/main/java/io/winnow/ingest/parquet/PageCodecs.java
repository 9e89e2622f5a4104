package io.winnow.ingest.parquet;

import io.winnow.ingest.read.Refusals;
import io.winnow.segment.io.Codecs;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** The codecs of segments, and Hadoop's framing of LZ4, which only other writers use. */
final class PageCodecs {
    private PageCodecs() {}

    static void requireSupported(ColumnChunkMetaData chunk) {
        if (chunk.getCodec() == CompressionCodecName.BROTLI || chunk.getCodec() == CompressionCodecName.LZO) {
            throw new WinnowException(
                    ErrorCode.INVALID_FILE,
                    "Column " + Refusals.quote(chunk.getPath().toDotString()) + " is compressed with "
                            + chunk.getCodec() + ", which is not supported. Write the file with ZSTD or SNAPPY.");
        }
    }

    /** Unpacks the body from {@code start} on, which must give exactly {@code size} bytes. */
    static byte[] decompress(CompressionCodecName codec, byte[] body, int start, int size) throws IOException {
        byte[] page = new byte[size];
        // A version 2 page of nulls may have no compressed stream at all.
        if (size == 0) {
            return page;
        }
        if (codec == CompressionCodecName.LZ4) {
            hadoopLz4(ByteBuffer.wrap(body, start, body.length - start), ByteBuffer.wrap(page));
        } else {
            Codecs.decompress(codec, body, start, body.length - start, page, size);
        }
        return page;
    }

    /** Each block is its two sizes, unpacked then packed, and a raw LZ4 block. */
    private static void hadoopLz4(ByteBuffer blocks, ByteBuffer page) throws IOException {
        while (page.hasRemaining()) {
            int size = blocks.getInt();
            int packedSize = blocks.getInt();
            if (size > page.remaining() || packedSize > blocks.remaining()) {
                throw new IOException("An LZ4 block is larger than its page");
            }
            byte[] block = new byte[size];
            Codecs.decompress(CompressionCodecName.LZ4_RAW, blocks.array(), blocks.position(), packedSize, block, size);
            blocks.position(blocks.position() + packedSize);
            page.put(block);
        }
    }
}
