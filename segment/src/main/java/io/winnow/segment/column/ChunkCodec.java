package io.winnow.segment.column;

import io.winnow.spi.data.Codec;
import java.util.Objects;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.KeyValue;

/** How a chunk states its codec. Parquet has no field for a level, so one that is not the default is a key-value pair. */
public final class ChunkCodec {
    private static final String LEVEL = "winnow.level";
    private static final int USUAL_LEVEL = 3;

    private ChunkCodec() {}

    public static boolean isStated(Codec codec, ColumnMetaData meta) {
        ColumnMetaData wanted = state(codec, new ColumnMetaData());
        return meta.getCodec() == wanted.getCodec()
                && Objects.equals(meta.getKey_value_metadata(), wanted.getKey_value_metadata());
    }

    /** Other writers state no level. Theirs is taken to be good enough for any up to the zstd library's default. */
    public static boolean suitsUnstated(Codec codec, ColumnMetaData meta) {
        return meta.getCodec() == state(codec, new ColumnMetaData()).getCodec() && codec.level() <= USUAL_LEVEL;
    }

    static ColumnMetaData state(Codec codec, ColumnMetaData meta) {
        if (codec.level() > Codec.DEFAULT.level()) {
            meta.addToKey_value_metadata(new KeyValue(LEVEL).setValue(Integer.toString(codec.level())));
        }
        return meta.setCodec(
                switch (codec.kind()) {
                    case ZSTD -> CompressionCodec.ZSTD;
                    case SNAPPY -> CompressionCodec.SNAPPY;
                    case GZIP -> CompressionCodec.GZIP;
                    case LZ4 -> CompressionCodec.LZ4_RAW;
                    case UNCOMPRESSED -> CompressionCodec.UNCOMPRESSED;
                });
    }
}
