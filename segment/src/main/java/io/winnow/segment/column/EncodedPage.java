package io.winnow.segment.column;

import java.util.zip.CRC32;

/** A page as it lies in a file: its header, then its compressed body. */
record EncodedPage(byte[] bytes, int uncompressedSize) {
    static int crc(byte[] data, int offset, int length) {
        CRC32 crc = new CRC32();
        crc.update(data, offset, length);
        return (int) crc.getValue();
    }
}
