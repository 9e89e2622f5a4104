package io.winnow.server;

import io.winnow.cluster.wire.KeyLookup;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.server.fold.KeyDigest;
import io.winnow.server.fold.PartitionFold;
import io.winnow.spi.data.Column;
import io.winnow.table.config.Field;
import io.winnow.table.config.Schema;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.value.Footprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the rows that hold some keys from local copies. The fold must stand still meanwhile. */
record HeldRows(PartitionFold fold, Schema schema, LocalCopies copies) {
    KeyLookup.Answer find(KeyLookup lookup) throws IOException {
        if (schema.changes().size() != lookup.columnChanges()) {
            throw new WinnowException(
                    ErrorCode.NOT_READY, "The columns of " + schema.name() + " have changed. Try again.");
        }
        List<Field> keyFields = schema.primaryKey().stream()
                .map(name -> schema.find(name).orElseThrow())
                .toList();
        List<KeyDigest> keys = KeyDigests.of(
                keyFields.stream().map(Field::column).toList(),
                lookup.keys().stream()
                        .map(key -> KeyLookup.decode(key, keyFields))
                        .toList());
        List<Column> columns =
                lookup.fieldIds().stream().map(id -> schema.field(id).column()).toList();
        List<KeyLookup.Row> found = new ArrayList<>();
        long bytes = 0;
        for (SegmentValidity held : fold.holdersOf(keys)) {
            try (SegmentReader reader = SegmentReader.open(copies.fetch(held.segment()))) {
                for (RowCursor rows = reader.read(columns, held.valid()); rows.next(); ) {
                    @Nullable Object[] row = rows.row();
                    bytes += Footprint.ofRow(row);
                    if (bytes > lookup.maxBytes() && keys.size() > 1) {
                        return new KeyLookup.Answer(List.of(), true);
                    }
                    found.add(new KeyLookup.Row(
                            KeyLookup.encode(row), held.tombstones().contains(rows.docId())));
                }
            } catch (IOException e) {
                copies.distrustAll();
                throw e;
            }
        }
        return new KeyLookup.Answer(found, false);
    }
}
