package io.winnow.segment;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** A file being written, whose CRC is computed on the way. Closing it before {@link #keep} deletes it. */
final class ChecksummedFile implements Closeable {
    private final Path path;
    private final OutputStream file;
    private final CheckedOutputStream checked;
    private boolean settled;

    ChecksummedFile(Path path) throws IOException {
        this.path = path;
        this.file = Files.newOutputStream(path);
        this.checked = new CheckedOutputStream(new BufferedOutputStream(file), new CRC32());
    }

    OutputStream stream() {
        return checked;
    }

    SegmentFile keep(long rows, long bytes) throws IOException {
        checked.close();
        settled = true;
        return new SegmentFile(path, rows, bytes, checked.getChecksum().getValue());
    }

    @Override
    public void close() throws IOException {
        if (!settled) {
            settled = true;
            try {
                file.close();
            } finally {
                Files.deleteIfExists(path);
            }
        }
    }
}
