package io.winnow.table.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A kind of metadata file: the line {@code winnow-<kind> <format version> <CRC-32>}, then JSON.
 * The kinds that grow with the number of segments have it gzipped.
 *
 * <p>A reader refuses a newer version, so that an older release can never drop what it does not understand.
 */
public record StoredFormat<T>(String kind, int version, Class<T> type, boolean isGzipped) {
    private static final Pattern HEADER = Pattern.compile("winnow-([a-z]+) (\\d{1,9}) (\\d{1,10})\n");
    private static final int MAX_HEADER_BYTES = 64;
    private static final int BUFFER_BYTES = 8 << 10;

    public StoredFormat(String kind, int version, Class<T> type) {
        this(kind, version, type, false);
    }

    public static <T> StoredFormat<T> gzipped(String kind, int version, Class<T> type) {
        return new StoredFormat<>(kind, version, type, true);
    }

    public byte[] encode(T value) {
        byte[] body = isGzipped ? gzippedJson(value) : Json.bytes(value);
        byte[] header = ("winnow-" + kind + " " + version + " " + crc(body, 0, Integer.toString(version)) + "\n")
                .getBytes(UTF_8);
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
        long actual = crc(bytes, header.end(), header.group(2));
        if (actual != Long.parseLong(header.group(3))) {
            throw damaged(origin, "its CRC is " + actual + " and its header says " + header.group(3), null);
        }
        if (Integer.parseInt(header.group(2)) > version) {
            throw new WinnowException(
                    ErrorCode.NEWER_FORMAT,
                    "%s has %s format %s, and this release reads up to %d. Run the release that wrote it, or a later one."
                            .formatted(origin, kind, header.group(2), version));
        }
        InputStream body = new ByteArrayInputStream(bytes, header.end(), bytes.length - header.end());
        try (InputStream json = isGzipped ? new GZIPInputStream(body, BUFFER_BYTES) : body) {
            return Json.MAPPER.readValue(json, type);
        } catch (IOException e) {
            throw damaged(origin, "its content is not a " + kind, e);
        }
    }

    /** The JSON itself is never held, and would not fit an array for the largest tables. */
    private static byte[] gzippedJson(Object value) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (OutputStream json = new QuickGzip(body)) {
            Json.MAPPER.writeValue(json, value);
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot write " + value.getClass() + " as JSON", e);
        }
        return body.toByteArray();
    }

    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }

    /** It covers the version's digits too, so that a wrong bit there does not pass for a newer format. */
    private static long crc(byte[] bytes, int from, String version) {
        CRC32 crc = new CRC32();
        crc.update(version.getBytes(UTF_8));
        crc.update(bytes, from, bytes.length - from);
        return crc.getValue();
    }

    private static WinnowException damaged(String origin, String why, @Nullable Throwable cause) {
        return new WinnowException(
                ErrorCode.DAMAGED_STORE, origin + " is damaged: " + why + ". Restore it from a backup.", cause);
    }
}
