package io.winnow.segment;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;

/** A segment's checksum: the CRC-32 of all its bytes. */
public final class Crc {
    private static final int TAIL_BYTES = 8;

    private Crc() {}

    public static long of(Path file) throws IOException {
        return from(file, 0);
    }

    /** Of the footer and what follows it, by the length that the file states. */
    public static long ofFooter(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer tail = ByteBuffer.allocate(TAIL_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            long end = Math.max(0, channel.size() - TAIL_BYTES);
            channel.read(tail, end);
            return from(file, Math.max(0, end - Integer.toUnsignedLong(tail.getInt(0))));
        }
    }

    private static long from(Path file, long position) throws IOException {
        CRC32 crc = new CRC32();
        byte[] buffer = new byte[64 << 10];
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(position);
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                crc.update(buffer, 0, read);
            }
        }
        return crc.getValue();
    }
}
