package io.winnow.system.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;

/** Spoils files as a bad disk would. */
public final class Damage {
    private Damage() {}

    /** Flips a byte a third of the way in, and returns the file's new CRC. */
    public static long flipByte(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 3] ^= (byte) 0xFF;
        Files.write(file, bytes);
        return crc(bytes);
    }

    public static long crc(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }
}
