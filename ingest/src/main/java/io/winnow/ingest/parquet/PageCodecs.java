package io.winnow.ingest.parquet;

import io.winnow.ingest.read.Refusals;
import io.winnow.segment.io.Codecs;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;

/** Unpacks the pages of an upload, and names a codec that cannot be read. */
final class PageCodecs {
    private PageCodecs() {}

    static void requireSupported(ColumnChunkMetaData chunk) {
        if (chunk.getCodec() == CompressionCodecName.LZO) {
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
        if (codec == CompressionCodecName.BROTLI) {
            unpackBrotli(body, start, page);
        } else {
            Codecs.decompress(codec, body, start, body.length - start, page, size);
        }
        return page;
    }

    private static void unpackBrotli(byte[] body, int start, byte[] page) throws IOException {
        try (InputStream in = new BrotliInputStream(new ByteArrayInputStream(body, start, body.length - start))) {
            if (in.readNBytes(page, 0, page.length) != page.length || in.read() >= 0) {
                throw new IOException("A BROTLI page does not hold the bytes that its header states");
            }
        }
    }
}
