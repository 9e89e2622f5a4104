package io.winnow.ingest.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.winnow.ingest.read.Limits;
import io.winnow.ingest.read.Refusals;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * The header and blocks of a container file. Avro's own reader takes a file that was cut off for a shorter one, and
 * allocates whatever a length claims. Here blocks are streamed, and memory is taken only for bytes that have arrived.
 *
 * <p>Damage shows as an {@link IOException}, or as whatever a codec throws.
 */
final class AvroContainer implements Closeable {
    private static final int HEADER_BYTES = 8 << 20;

    /** Snappy cannot be streamed. Writers end a block at 64 KB to 16 MB. */
    private static final int SNAPPY_BLOCK_BYTES = 64 << 20;

    private static final byte[] MAGIC = {'O', 'b', 'j', 1};
    private static final int SYNC_BYTES = 16;
    private static final List<String> CODECS = List.of("null", "deflate", "snappy", "zstandard", "bzip2");

    private final InputStream file;
    private final BinaryDecoder framing;
    private final Schema schema;
    private final String codec;
    private final byte[] sync;
    private final Inflater inflater;
    private long headerBytes;
    private @Nullable Block block;
    private long rowsLeft;

    private record Block(InputStream packed, InputStream rows) {}

    /** @param file must support marks */
    AvroContainer(InputStream file) throws IOException {
        this.file = file;
        framing = DecoderFactory.get().directBinaryDecoder(file, null);
        if (!Arrays.equals(file.readNBytes(MAGIC.length), MAGIC)) {
            throw invalid("The body is not an Avro container file, which starts with \"Obj\" and holds its schema."
                    + " Check its Content-Type. Bare records and a schema registry's messages cannot be read.");
        }
        Map<String, String> header = header();
        sync = exactly(file, SYNC_BYTES);
        codec = header.getOrDefault("avro.codec", "null");
        if (!CODECS.contains(codec)) {
            throw invalid("The Avro file is compressed with " + Refusals.quote(codec)
                    + ", which is not supported. Write it with one of " + String.join(", ", CODECS) + ".");
        }
        schema = parse(header.getOrDefault("avro.schema", ""));
        inflater = new Inflater(true);
    }

    static boolean atEnd(InputStream in) throws IOException {
        in.mark(1);
        boolean ended = in.read() < 0;
        in.reset();
        return ended;
    }

    /** The array grows as bytes arrive, so a false length costs nothing. */
    static byte[] exactly(InputStream in, long length) throws IOException {
        byte[] bytes = in.readNBytes(Math.toIntExact(length));
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    Schema schema() {
        return schema;
    }

    /** The stream from which the caller must now read exactly one row, or null at the end of the file. */
    @Nullable
    InputStream nextRow() throws IOException {
        while (block == null || rowsLeft == 0) {
            if (block != null) {
                finish(block);
                block = null;
            }
            if (atEnd(file)) {
                return null;
            }
            block = start();
        }
        rowsLeft--;
        return block.rows();
    }

    private Map<String, String> header() throws IOException {
        Map<String, String> entries = new HashMap<>();
        for (long count = framing.readMapStart(); count > 0; count = framing.mapNext()) {
            for (long entry = 0; entry < count; entry++) {
                String key = headerText();
                String value = headerText();
                if (key.equals("avro.codec") || key.equals("avro.schema")) {
                    entries.put(key, value);
                }
            }
        }
        return entries;
    }

    private String headerText() throws IOException {
        long length = framing.readLong();
        if (length >= HEADER_BYTES - headerBytes) {
            throw Limits.exceeded("The header of the Avro file", HEADER_BYTES, "bytes. The file may be damaged");
        }
        headerBytes += length + 1;
        return new String(exactly(file, length), UTF_8);
    }

    private static Schema parse(String json) {
        Schema parsed;
        try {
            // Other languages' writers allow names and defaults that Java's would refuse.
            parsed = new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(json);
        } catch (RuntimeException | StackOverflowError e) {
            throw new WinnowException(
                    ErrorCode.INVALID_FILE,
                    "The schema in the Avro file is not valid, or is nested too deeply: " + Refusals.quote(json)
                            + ". Write the file again.",
                    e);
        }
        if (parsed.getType() != Schema.Type.RECORD) {
            throw invalid("The Avro file holds values of the type "
                    + parsed.getType().getName() + ". Write records, with a field for each column.");
        }
        return parsed;
    }

    private Block start() throws IOException {
        rowsLeft = framing.readLong();
        long size = framing.readLong();
        if (rowsLeft < 0 || size < 0) {
            throw new IOException("A block has a negative count or size");
        }
        InputStream packed = BoundedInputStream.builder()
                .setInputStream(file)
                .setMaxCount(size)
                .setPropagateClose(false)
                .get();
        inflater.reset();
        InputStream rows = switch (codec) {
            case "deflate" -> new InflaterInputStream(packed, inflater);
            case "snappy" -> snappy(packed, size);
            case "zstandard" -> new ZstdInputStreamNoFinalizer(packed);
            case "bzip2" -> new BZip2CompressorInputStream(packed);
            default -> packed;
        };
        return new Block(
                packed,
                new UnsynchronizedBufferedInputStream.Builder()
                        .setInputStream(rows)
                        .get());
    }

    private static InputStream snappy(InputStream packed, long size) throws IOException {
        requireSnappySize(size);
        byte[] bytes = exactly(packed, size);
        int length = bytes.length - Integer.BYTES;
        if (length <= 0 || !Snappy.isValidCompressedBuffer(bytes, 0, length)) {
            throw new IOException("A block is not Snappy");
        }
        int unpacked = Snappy.uncompressedLength(bytes, 0, length);
        requireSnappySize(Integer.toUnsignedLong(unpacked));
        byte[] rows = new byte[unpacked];
        Snappy.uncompress(bytes, 0, length, rows, 0);
        CRC32 crc = new CRC32();
        crc.update(rows);
        if ((int) crc.getValue() != ByteBuffer.wrap(bytes).getInt(length)) {
            throw new IOException("A block's checksum is wrong");
        }
        return new ByteArrayInputStream(rows);
    }

    private static void requireSnappySize(long size) {
        if (size > SNAPPY_BLOCK_BYTES) {
            throw Limits.exceeded(
                    "A Snappy block of the Avro file",
                    SNAPPY_BLOCK_BYTES,
                    "bytes. Write the file with smaller blocks, or another codec");
        }
    }

    private void finish(Block ended) throws IOException {
        if (ended.rows().read() >= 0) {
            throw new IOException("A block holds more than its count of rows");
        }
        // Python's writer leaves part of zlib's trailer after a deflated block.
        IOUtils.consume(ended.packed());
        ended.rows().close();
        if (!Arrays.equals(exactly(file, SYNC_BYTES), sync)) {
            throw new IOException("A block does not end in the file's marker");
        }
    }

    static WinnowException invalid(String message) {
        return new WinnowException(ErrorCode.INVALID_FILE, message);
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        if (block != null) {
            block.rows().close();
        }
    }
}
