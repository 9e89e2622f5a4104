package io.winnow.cli.client;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** An export on its way in. */
public record Download(long version, InputStream rows) implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    /**
     * Returns the number of bytes.
     *
     * @throws WinnowException if the export is broken off
     * @throws IOException if writing fails
     */
    public long copyTo(OutputStream out) throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        long total = 0;
        for (int length = read(buffer); length >= 0; length = read(buffer)) {
            out.write(buffer, 0, length);
            total += length;
        }
        out.flush();
        return total;
    }

    private int read(byte[] buffer) {
        try {
            return rows.read(buffer);
        } catch (IOException e) {
            throw new WinnowException(
                    ErrorCode.INTERNAL,
                    "The export was broken off before its end. See the controller's log, and try again.",
                    e);
        }
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
