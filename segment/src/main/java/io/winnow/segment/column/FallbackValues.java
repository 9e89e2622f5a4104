package io.winnow.segment.column;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** Decodes, with parquet-java, the value encodings that the kernel has no code for, such as byte stream split. */
final class FallbackValues {
    private FallbackValues() {}

    static void decode(Leaf leaf, Encoding encoding, ByteBuffer data, int count, Values out) throws FormatException {
        ValuesReader reader = org.apache.parquet.column.Encoding.valueOf(encoding.name())
                .getValuesReader(descriptor(leaf), ValuesType.VALUES);
        try {
            reader.initFromPage(count, ByteBufferInputStream.wrap(data.slice()));
        } catch (IOException e) {
            throw new FormatException("a " + encoding + " page cannot be decoded", e);
        }
        for (int i = 0; i < count; i++) {
            switch (out.storage.type) {
                case BOOLEAN -> out.addBoolean(reader.readBoolean());
                case INT32 -> out.addInt(reader.readInteger());
                case INT64 -> out.addLong(reader.readLong());
                case FLOAT -> out.addInt(Float.floatToRawIntBits(reader.readFloat()));
                case DOUBLE -> out.addLong(Double.doubleToRawLongBits(reader.readDouble()));
                case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 ->
                    out.addBytes(reader.readBytes().getBytesUnsafe());
            }
        }
        if (out.storage.width > 0 && out.bytes.size != count * out.storage.width) {
            throw new FormatException("a " + encoding + " page holds values of the wrong length");
        }
    }

    private static ColumnDescriptor descriptor(Leaf leaf) {
        Storage storage = leaf.storage();
        PrimitiveTypeName name =
                storage.width == 0 ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(storage.type.name());
        PrimitiveType type = Types.optional(name).length(storage.width).named("value");
        return new ColumnDescriptor(leaf.path().toArray(String[]::new), type, leaf.depth(), leaf.present());
    }
}
