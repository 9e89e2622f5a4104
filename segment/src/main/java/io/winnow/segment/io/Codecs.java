package io.winnow.segment.io;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Page decompression for parquet-java's reader and for the merge kernel. Safe for many threads. */
public final class Codecs implements CompressionCodecFactory {
    private static final Spares<ZstdDecompressCtx> CONTEXTS =
            new Spares<>(ZstdDecompressCtx::new, ZstdDecompressCtx::close);

    /**
     * Fills the first {@code size} bytes of {@code target}.
     *
     * @throws IOException if the codec is not supported, or the source does not hold exactly that many bytes
     */
    public static void decompress(
            CompressionCodecName codec, byte[] source, int offset, int length, byte[] target, int size)
            throws IOException {
        // A version 2 page of nulls may have no compressed stream at all.
        if (size == 0) {
            return;
        }
        long actual;
        try {
            actual = switch (codec) {
                case UNCOMPRESSED -> {
                    System.arraycopy(source, offset, target, 0, Math.min(length, size));
                    yield length;
                }
                case ZSTD -> unzstd(source, offset, length, target, size);
                case SNAPPY -> unsnappy(source, offset, length, target, size);
                case GZIP ->
                    drain(new GZIPInputStream(new ByteArrayInputStream(source, offset, length), 8192), target, size);
                case BROTLI ->
                    drain(new BrotliInputStream(new ByteArrayInputStream(source, offset, length)), target, size);
                case LZ4_RAW -> rawLz4(source, offset, length, target, 0, size);
                case LZ4 -> hadoopLz4(source, offset, length, target, size);
                default ->
                    throw new IOException("The Parquet codec " + codec
                            + " is not supported; use UNCOMPRESSED, SNAPPY, GZIP, ZSTD, BROTLI or LZ4_RAW");
            };
        } catch (ZstdException | LZ4Exception e) {
            throw new IOException("A page is not valid " + codec + ": " + e.getMessage(), e);
        }
        if (actual != size) {
            throw new IOException("A " + codec + " page does not hold the " + size + " bytes that its header states");
        }
    }

    private static int unzstd(byte[] source, int offset, int length, byte[] target, int size) {
        ZstdDecompressCtx context = CONTEXTS.take();
        try {
            return context.decompressByteArray(target, 0, size, source, offset, length);
        } finally {
            CONTEXTS.giveBack(context);
        }
    }

    private static int unsnappy(byte[] source, int offset, int length, byte[] target, int size) throws IOException {
        // The native code writes as much as the stream announces, whatever the size of the target.
        int announced = Snappy.uncompressedLength(source, offset, length);
        return announced == size ? Snappy.uncompress(source, offset, length, target, 0) : announced;
    }

    private static int rawLz4(byte[] source, int offset, int length, byte[] target, int from, int size) {
        return LZ4Factory.safeInstance().safeDecompressor().decompress(source, offset, length, target, from, size);
    }

    /** Hadoop puts two sizes, unpacked then packed, before each block. Early Arrow wrote one bare block instead. */
    private static int hadoopLz4(byte[] source, int offset, int length, byte[] target, int size) {
        ByteBuffer blocks = ByteBuffer.wrap(source, offset, length);
        int done = 0;
        while (blocks.remaining() >= 2 * Integer.BYTES) {
            int unpacked = blocks.getInt();
            int packed = blocks.getInt();
            if (unpacked < 0 || unpacked > size - done || packed <= 0 || packed > blocks.remaining()) {
                break;
            }
            done += rawLz4(source, blocks.position(), packed, target, done, unpacked);
            blocks.position(blocks.position() + packed);
        }
        return done > 0 ? done : rawLz4(source, offset, length, target, 0, size);
    }

    private static int drain(InputStream in, byte[] target, int size) throws IOException {
        try (in) {
            int read = in.readNBytes(target, 0, size);
            return in.read() < 0 ? read : -1;
        }
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new Decompressor(codec);
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("This factory is for reading only");
    }

    @Override
    public void release() {}

    private record Decompressor(CompressionCodecName codec) implements BytesInputDecompressor {
        @Override
        public BytesInput decompress(BytesInput bytes, int size) throws IOException {
            ByteArrayOutputStream source = new ByteArrayOutputStream(Math.toIntExact(bytes.size()));
            bytes.writeAllTo(source);
            return BytesInput.from(expand(source.toByteArray(), size));
        }

        @Override
        public void decompress(ByteBuffer input, int compressedSize, ByteBuffer output, int size) throws IOException {
            byte[] source = new byte[compressedSize];
            input.get(source);
            output.put(expand(source, size));
        }

        private byte[] expand(byte[] source, int size) throws IOException {
            byte[] target = new byte[size];
            Codecs.decompress(codec, source, 0, source.length, target, size);
            return target;
        }

        @Override
        public void release() {}
    }
}
