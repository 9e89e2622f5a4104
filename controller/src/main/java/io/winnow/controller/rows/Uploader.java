package io.winnow.controller.rows;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.winnow.cluster.Scratch;
import io.winnow.ingest.RowInput;
import io.winnow.ingest.RowRouter;
import io.winnow.ingest.StagedBatch;
import io.winnow.ingest.StagedSegment;
import io.winnow.ingest.Stager;
import io.winnow.ingest.TimeRanges;
import io.winnow.segment.MergeInput;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentMerger;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.CustomMap;
import io.winnow.table.commit.Decision;
import io.winnow.table.commit.StoredSegment;
import io.winnow.table.commit.UploadSegment;
import io.winnow.table.config.Schema;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/** Turns a client's file into one segment. It is read as an append is, and written anew with the table's columns. */
public record Uploader(DeepStore store, Path scratch, AppendGate gate) {
    public record Upload(String segment, RowInput input, CustomMap custom, UploadSegment.Conditions conditions) {
        public Upload {
            UploadSegment.checkName(segment);
        }
    }

    public enum Outcome {
        ADDED,
        /** It took the place of a segment of its name. */
        REFRESHED,
        /** It waits, unseen, for the end of its lineage entry. */
        HELD,
        /** The same content was uploaded under this name before. */
        UNCHANGED
    }

    /**
     * @param filteredRows left out by the table's filter
     * @param ignoredColumns in the file but not in the schema
     */
    public record Uploaded(
            String status,
            Outcome outcome,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) long filteredRows,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> ignoredColumns) {}

    public Uploaded upload(TableLog log, TableRef ref, Upload upload) throws IOException {
        try (Pin pin = log.pin();
                Scratch folder = Scratch.under(scratch)) {
            LogState began = pin.state();
            TableState table = UploadSegment.target(began, ref);
            StagedBatch batch = Stager.stage(upload.input(), began.tableSchema(), table.config(), folder.path());
            if (batch.rows() == 0 && batch.filteredRows() > 0) {
                throw new WinnowException(
                        ErrorCode.INVALID_FILE,
                        "The table's filter leaves out every row of the file, and a segment needs one. Leave this file out.");
            }
            StagedSegment whole = joined(batch.segments(), began.tableSchema(), table, folder.path());
            boolean held = table.lineage().expecting(upload.segment()).isPresent();
            StoredSegment stored = new BatchStore(store, began, table, folder.path())
                    .put(whole, whole.partition(), held ? Map.of() : rescaleMark(whole, began.tableSchema(), table));
            Decision decision = new UploadSegment(
                    ref,
                    upload.segment(),
                    stored,
                    upload.custom(),
                    upload.conditions(),
                    Ambient.newId().toString());
            return new Uploaded(
                    "Successfully uploaded segment: " + upload.segment() + " of table: " + table.name(),
                    outcome(gate.pass(log, () -> log.commit(decision)).changes()),
                    batch.filteredRows(),
                    batch.ignoredColumns());
        }
    }

    /** Staging cuts a large body into several files, and an upload has one name. */
    static StagedSegment joined(List<StagedSegment> staged, Schema schema, TableState table, Path folder)
            throws IOException {
        if (staged.isEmpty()) {
            throw new WinnowException(
                    ErrorCode.INVALID_FILE, "The file has no rows, and a segment needs one. Leave this file out.");
        }
        int partition = onlyPartition(
                staged.stream().map(StagedSegment::partition).distinct().toList(),
                "the " + table.config().partitioning().count() + " partitions of " + table.name());
        if (staged.size() == 1) {
            return staged.get(0);
        }
        List<MergeInput> parts = staged.stream()
                .map(StagedSegment::file)
                .map(file -> new MergeInput(file.path(), RoaringBitmap.bitmapOfRange(0, file.rows())))
                .toList();
        SegmentFile file = SegmentMerger.merge(parts, schema.columns(), OutputLimits.NONE, folder, fraction -> {})
                .get(0);
        return new StagedSegment(file, partition, TimeRanges.of(file.path(), schema, table.config()));
    }

    private static Map<String, String> rescaleMark(StagedSegment segment, Schema schema, TableState table)
            throws IOException {
        PendingRescale pending = table.upkeep().rescale();
        if (pending == null) {
            return Map.of();
        }
        RowRouter router = new RowRouter(pending.partitioning(), schema);
        return pending.mark(onlyPartition(
                router.route(segment.file().path()).keySet(),
                "the " + pending.partitions() + " partitions to which " + table.name() + " is being rescaled"));
    }

    private static int onlyPartition(Collection<Integer> partitions, String ofWhat) {
        if (partitions.size() > 1) {
            throw new WinnowException(
                    ErrorCode.INVALID_FILE,
                    "A segment lies in one partition, and the file's rows fall in %d of %s. Upload a file for each, or let POST /tables/{name}/rows divide them."
                            .formatted(partitions.size(), ofWhat));
        }
        return partitions.iterator().next();
    }

    private static Outcome outcome(List<Change> changes) {
        if (changes.isEmpty()) {
            return Outcome.UNCHANGED;
        }
        if (changes.get(0) instanceof Change.AnnotateUpload) {
            return Outcome.HELD;
        }
        return changes.get(0) instanceof Change.Swap ? Outcome.REFRESHED : Outcome.ADDED;
    }
}
