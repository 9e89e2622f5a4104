package io.winnow.segment.io;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.util.Map;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;

/** Opens any Parquet file with parquet-java's reader. */
public final class ParquetFiles {
    private static final int MAX_ALLOCATION_BYTES = 8 << 20;

    private ParquetFiles() {}

    /**
     * The reader verifies page CRCs where a file has them, and knows the codecs of {@link Codecs}.
     *
     * @throws IOException also if the file is not Parquet
     */
    public static ParquetFileReader open(Path file) throws IOException {
        ParquetReadOptions options = options();
        try {
            return new ParquetFileReader(new ChannelInputFile(file), options);
        } catch (RuntimeException e) {
            throw new IOException("Cannot read " + file + " as Parquet: " + e.getMessage(), e);
        }
    }

    /** The options' builder loads Hadoop classes whatever it is given, so this calls the constructor behind it. */
    private static ParquetReadOptions options() {
        Object[] arguments = {
            /* signed string min and max */ false,
            /* statistics filter */ false,
            /* dictionary filter */ false,
            /* record filter */ false,
            /* column index filter */ false,
            /* verify page CRCs */ true,
            /* Bloom filter */ false,
            /* off-heap decryption */ false,
            /* vectored I/O */ false,
            FilterCompat.NOOP,
            ParquetMetadataConverter.NO_FILTER,
            new Codecs(),
            new HeapByteBufferAllocator(),
            MAX_ALLOCATION_BYTES,
            Map.of(),
            /* decryption */ null,
            /* metrics */ null,
            new PlainParquetConfiguration()
        };
        try {
            for (Constructor<?> constructor : ParquetReadOptions.class.getDeclaredConstructors()) {
                if (constructor.getParameterCount() == arguments.length) {
                    constructor.setAccessible(true);
                    return (ParquetReadOptions) constructor.newInstance(arguments);
                }
            }
            throw new NoSuchMethodException("ParquetReadOptions with " + arguments.length + " parameters");
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This version of parquet-java cannot be set up without Hadoop", e);
        }
    }
}
