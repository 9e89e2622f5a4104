package io.winnow.segment;

import static java.util.Objects.requireNonNullElse;

import io.winnow.segment.column.FormatException;
import io.winnow.segment.file.ColumnLookup;
import io.winnow.segment.schema.ParquetSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;

/** Reads the footers of files from any writer. Equal schemas are held once. Safe for many threads. */
public final class Footers {
    private final Map<List<SchemaElement>, Known> schemas = new ConcurrentHashMap<>();

    public record Footer(int rows, ParquetSchema schema, Map<String, String> metadata) {}

    private record Known(ParquetSchema schema, ColumnLookup lookup) {}

    /** @throws DamagedSegmentException if the file is not Parquet, or its footer contradicts itself */
    public Footer read(Path file) throws IOException {
        try (SegmentSource source =
                SegmentSource.open(file, elements -> known(elements).lookup())) {
            FileMetaData footer = source.input().footer();
            Map<String, String> metadata = new HashMap<>();
            for (KeyValue entry : requireNonNullElse(footer.getKey_value_metadata(), List.<KeyValue>of())) {
                metadata.put(entry.getKey(), requireNonNullElse(entry.getValue(), ""));
            }
            return new Footer(source.input().rows(), known(footer.getSchema()).schema(), Map.copyOf(metadata));
        }
    }

    private Known known(List<SchemaElement> elements) throws FormatException {
        Known known = schemas.get(elements);
        if (known != null) {
            return known;
        }
        ParquetSchema schema = ParquetSchema.parse(elements);
        return schemas.computeIfAbsent(elements, unused -> new Known(schema, schema.lookupIn(schema)));
    }
}
