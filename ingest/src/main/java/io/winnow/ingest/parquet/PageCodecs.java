package io.winnow.ingest.parquet;

import io.winnow.ingest.read.Refusals;
import io.winnow.segment.io.Codecs;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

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
        if (size > 0) {
            Codecs.decompress(codec, body, start, body.length - start, page, size);
        }
        return page;
    }
}
