package io.winnow.s3;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Copies the end of a Parquet file into a sparse file of the same length, on which any reader of footers works. */
final class FooterCopy {
    /** Most footers are within this, and then one request is enough. */
    private static final int TAIL_BYTES = 64 << 10;

    private static final int MAGIC = ByteBuffer.wrap("PAR1".getBytes(US_ASCII))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    private static final int TRAILER_BYTES = 2 * Integer.BYTES;

    interface Ranges {
        InputStream from(long position) throws IOException;
    }

    private FooterCopy() {}

    /** Returns whether that was all of the file. Whether it is Parquet at all is for its reader to say. */
    static boolean write(long size, Ranges object, Path target) throws IOException {
        try (FileChannel file = FileChannel.open(
                target,
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.SPARSE)) {
            long start = Math.max(0, size - TAIL_BYTES);
            if (size > 0) {
                copy(object, start, file);
            }
            if (start > 0) {
                ByteBuffer trailer = ByteBuffer.allocate(TRAILER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
                file.read(trailer, size - TRAILER_BYTES);
                long footer = size - TRAILER_BYTES - trailer.getInt(0);
                if (trailer.getInt(Integer.BYTES) == MAGIC && footer >= 0 && footer < start) {
                    copy(object, footer, file);
                }
            }
            return start == 0;
        }
    }

    private static void copy(Ranges object, long start, FileChannel file) throws IOException {
        try (InputStream rest = object.from(start)) {
            rest.transferTo(Channels.newOutputStream(file.position(start)));
        }
    }
}
