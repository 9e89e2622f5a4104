package io.winnow.ingest.read;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.UncheckedFilterInputStream;

/** Inflates a body that is compressed. No row format starts as gzip does, so nobody has to say which it is. */
public final class Gzip {
    private static final int BUFFER_BYTES = 64 << 10;

    private Gzip() {}

    /** A failure of the body itself comes as an {@link UncheckedIOException}, to tell it from damaged content. */
    public static InputStream inflate(InputStream body, long maxBytes) throws IOException {
        InputStream in = new BufferedInputStream(body, BUFFER_BYTES);
        in.mark(2);
        byte[] start = in.readNBytes(2);
        in.reset();
        if (!GzipCompressorInputStream.matches(start, start.length)) {
            return in;
        }
        InputStream unchecked =
                UncheckedFilterInputStream.builder().setInputStream(in).get();
        try {
            // The JDK's reader ends after one member if the next has not arrived yet.
            return new Inflated(new GzipCompressorInputStream(new BufferedInputStream(unchecked), true), maxBytes);
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    private static WinnowException damaged(IOException cause) {
        return new WinnowException(
                ErrorCode.INVALID_FILE, "The gzip data is cut short or damaged. Test the file with gzip -t.", cause);
    }

    private static final class Inflated extends ProxyInputStream {
        private final long maxBytes;
        private long bytes;

        Inflated(InputStream in, long maxBytes) {
            super(in);
            this.maxBytes = maxBytes;
        }

        @Override
        protected void afterRead(int count) {
            bytes += Math.max(count, 0);
            if (bytes > maxBytes) {
                throw Limits.exceeded("The content of the gzip data", maxBytes, "bytes. Send it in parts");
            }
        }

        @Override
        protected void handleIOException(IOException e) {
            throw damaged(e);
        }
    }
}
