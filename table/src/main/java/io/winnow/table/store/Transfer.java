package io.winnow.table.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Copies streams of any size. With the JDK's 8 KB a step, a large one spends most of its time in system calls. */
public final class Transfer {
    private static final int FIRST_STEP = 8 << 10;
    private static final int LARGEST_STEP = 256 << 10;

    private Transfer() {}

    /** Closes neither. The buffer grows while it is filled, so a small stream needs no large one. */
    public static void copy(InputStream in, OutputStream out) throws IOException {
        byte[] buffer = new byte[FIRST_STEP];
        for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
            out.write(buffer, 0, read);
            if (read == buffer.length && read < LARGEST_STEP) {
                buffer = new byte[2 * read];
            }
        }
    }
}
