package io.winnow.table.validity;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;

/** The pairs of a {@link RowSources.Listed} as a stretch of a local file. Its JSON is that of a {@code Listed}. */
public record SpooledSources(Path file, long firstRow, long rows) implements RowSources.OfOutput, JsonSerializable {
    @Override
    public void forEach(RowSources.Visitor visitor) {
        try (DataInputStream pairs = new DataInputStream(new BufferedInputStream(open()))) {
            for (long row = 0; row < rows; row++) {
                long pair = pairs.readLong();
                visitor.visit((int) (pair >> Integer.SIZE), (int) pair);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void serialize(JsonGenerator json, SerializerProvider provider) throws IOException {
        json.writeStartObject();
        json.writeStringField("kind", "listed");
        json.writeFieldName("pairs");
        try (InputStream pairs = open()) {
            json.writeBinary(pairs, Math.toIntExact(rows * RowSources.Listed.BYTES_PER_ROW));
        }
        json.writeEndObject();
    }

    @Override
    public void serializeWithType(JsonGenerator json, SerializerProvider provider, TypeSerializer type)
            throws IOException {
        serialize(json, provider);
    }

    private InputStream open() throws IOException {
        return Channels.newInputStream(Files.newByteChannel(file).position(firstRow * RowSources.Listed.BYTES_PER_ROW));
    }
}
