package io.winnow.segment.file;

import io.winnow.segment.column.ByteSource;
import io.winnow.segment.column.FormatException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A file that is read by position. Its end is kept in memory, so a tiny file costs one read in all. */
final class FileBytes implements ByteSource, Closeable {
    private static final int TAIL_BYTES = 64 << 10;
    /** The JDK keeps, for each thread, a direct buffer as large as its largest read. */
    private static final int MAX_READ_BYTES = 1 << 20;

    private final FileChannel channel;
    private final long size;
    private final byte[] tail;

    FileBytes(FileChannel channel) throws IOException {
        this.channel = channel;
        this.size = channel.size();
        this.tail = new byte[(int) Math.min(size, TAIL_BYTES)];
        readChannel(size - tail.length, tail, tail.length);
    }

    long size() {
        return size;
    }

    byte[] read(long position, int length) throws IOException {
        checkRange(position, length);
        byte[] bytes = new byte[length];
        read(position, bytes, length);
        return bytes;
    }

    @Override
    public void read(long position, byte[] target, int length) throws IOException {
        checkRange(position, length);
        long inTail = position - (size - tail.length);
        if (inTail >= 0) {
            System.arraycopy(tail, (int) inTail, target, 0, length);
        } else {
            readChannel(position, target, length);
        }
    }

    void checkRange(long position, long length) throws FormatException {
        if (position < 0 || length < 0 || length > size - position) {
            throw new FormatException("its metadata points outside the file");
        }
    }

    private void readChannel(long position, byte[] target, int length) throws IOException {
        for (int done = 0; done < length; ) {
            ByteBuffer part = ByteBuffer.wrap(target, done, Math.min(length - done, MAX_READ_BYTES));
            int read = channel.read(part, position + done);
            if (read < 0) {
                throw new FormatException("it became shorter while it was read");
            }
            done += read;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
