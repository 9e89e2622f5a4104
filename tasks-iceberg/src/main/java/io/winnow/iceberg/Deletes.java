package io.winnow.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.segment.SegmentWriter;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.table.store.InParallel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Writes the rows that readers must not see. Each data file has one set, which is replaced whole. */
record Deletes(Draft draft, Path scratch) {
    private static final int PATH_ID = MetadataColumns.DELETE_FILE_PATH.fieldId();
    private static final List<Column> POSITION_COLUMNS = List.of(
            Column.of(PATH_ID, MetadataColumns.DELETE_FILE_PATH.name(), DataType.STRING),
            Column.of(
                    MetadataColumns.DELETE_FILE_POS.fieldId(), MetadataColumns.DELETE_FILE_POS.name(), DataType.LONG));

    record Hidden(DataFile file, RoaringBitmap positions) {}

    List<DeleteFile> write(List<Hidden> all, Runnable checkpoint) throws IOException {
        if (draft.current().formatVersion() < 3) {
            return InParallel.map(all, Publisher.THREADS, hidden -> {
                checkpoint.run();
                return positionDeletes(hidden);
            });
        }
        return all.isEmpty() ? List.of() : vectors(all);
    }

    private List<DeleteFile> vectors(List<Hidden> all) throws IOException {
        DVFileWriter writer =
                new BaseDVFileWriter(() -> draft.io().newOutputFile(draft.newFile(".puffin")), path -> null);
        try (writer) {
            for (Hidden hidden : all) {
                DataFile file = hidden.file();
                PartitionSpec spec = draft.current().spec(file.specId());
                hidden.positions().stream()
                        .forEach(position -> writer.delete(file.location(), position, spec, file.partition()));
            }
        }
        return writer.result().deleteFiles();
    }

    private DeleteFile positionDeletes(Hidden hidden) throws IOException {
        DataFile file = hidden.file();
        Path local = scratch.resolve(UUID.randomUUID().toString());
        try (SegmentWriter writer = SegmentWriter.create(local, POSITION_COLUMNS)) {
            for (IntIterator positions = hidden.positions().getIntIterator(); positions.hasNext(); ) {
                writer.write(new Object[] {file.location(), (long) positions.next()});
            }
            writer.finish();
        }
        byte[] content = Files.readAllBytes(local);
        Files.delete(local);
        String location = draft.newFile("-deletes.parquet");
        draft.io().addFile(location, content);
        // Older readers find the data file that it is for by these bounds.
        Map<Integer, ByteBuffer> bounds =
                Map.of(PATH_ID, ByteBuffer.wrap(file.location().getBytes(UTF_8)));
        return FileMetadata.deleteFileBuilder(draft.current().spec(file.specId()))
                .ofPositionDeletes()
                .withPath(location)
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(content.length)
                .withPartition(file.partition())
                .withReferencedDataFile(file.location())
                .withMetrics(
                        new Metrics(hidden.positions().getLongCardinality(), null, null, null, null, bounds, bounds))
                .build();
    }
}
