package io.winnow.table.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A kind of metadata file: the line {@code winnow-<kind> <format version> <CRC-32 of the rest>}, then JSON.
 *
 * <p>A reader refuses a newer version, so that an older release can never drop what it does not understand.
 */
public record StoredFormat<T>(String kind, int version, Class<T> type) {
    private static final Pattern HEADER = Pattern.compile("winnow-([a-z]+) (\\d{1,9}) (\\d{1,10})\n");
    private static final int MAX_HEADER_BYTES = 64;

    public byte[] encode(T value) {
        byte[] body = Json.bytes(value);
        byte[] header = ("winnow-" + kind + " " + version + " " + crc(body, 0) + "\n").getBytes(UTF_8);
        return ByteBuffer.allocate(header.length + body.length)
                .put(header)
                .put(body)
                .array();
    }

    /** @param origin where the bytes came from, for messages */
    public T decode(byte[] bytes, String origin) {
        Matcher header = HEADER.matcher(new String(bytes, 0, Math.min(bytes.length, MAX_HEADER_BYTES), UTF_8));
        if (!header.lookingAt() || !header.group(1).equals(kind)) {
            throw damaged(origin, "it does not start as a " + kind + " file does", null);
        }
        if (Integer.parseInt(header.group(2)) > version) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE,
                    "%s has %s format %s, and this release reads up to %d. Run the release that wrote it, or a later one."
                            .formatted(origin, kind, header.group(2), version));
        }
        long actual = crc(bytes, header.end());
        if (actual != Long.parseLong(header.group(3))) {
            throw damaged(origin, "its CRC is " + actual + " and its header says " + header.group(3), null);
        }
        try {
            return Json.MAPPER.readValue(bytes, header.end(), bytes.length - header.end(), type);
        } catch (IOException e) {
            throw damaged(origin, "its content is not a " + kind, e);
        }
    }

    private static long crc(byte[] bytes, int from) {
        CRC32 crc = new CRC32();
        crc.update(bytes, from, bytes.length - from);
        return crc.getValue();
    }

    private static WinnowException damaged(String origin, String why, @Nullable Throwable cause) {
        return new WinnowException(
                ErrorCode.DAMAGED_STORE, origin + " is damaged: " + why + ". Restore it from a backup.", cause);
    }
}
