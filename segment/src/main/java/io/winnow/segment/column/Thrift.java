package io.winnow.segment.column;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Parquet's metadata structures to and from memory, where no failure is an I/O error. */
public final class Thrift {
    private Thrift() {}

    public interface Serializer<T> {
        void write(T structure, OutputStream out) throws IOException;
    }

    public interface Parser<T> {
        T read(InputStream in) throws IOException;
    }

    public static <T> byte[] bytes(T structure, Serializer<T> serializer) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            serializer.write(structure, out);
        } catch (IOException e) {
            throw new IllegalStateException("Incomplete Parquet metadata", e);
        }
        return out.toByteArray();
    }

    public static <T> T parse(String what, ByteArrayInputStream in, Parser<T> parser) throws FormatException {
        try {
            return parser.read(in);
        } catch (IOException | RuntimeException e) {
            throw new FormatException(what + " cannot be parsed", e);
        }
    }
}
