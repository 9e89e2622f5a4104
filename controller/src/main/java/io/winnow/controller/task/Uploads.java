package io.winnow.controller.task;

import io.winnow.cluster.wire.Attempt;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.policy.LastWrite;
import io.winnow.ingest.TimeRanges;
import io.winnow.segment.Crc;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.Rewritten;
import io.winnow.table.commit.StoredSegment;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalFile;
import io.winnow.table.store.Twins;
import io.winnow.table.validity.RowSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes in what an attempt wrote. It trusts nothing about a file but what it reads back from the deep store. */
record Uploads(DeepStore store, LogState state, TableState table, Attempt.Result result) {
    private static final Logger LOG = LoggerFactory.getLogger(Uploads.class);

    Rewritten rewritten() throws IOException {
        List<StoredSegment> own = readBack(
                result.outputs(),
                table,
                result.attempt().subtask().subtask(state).inputs().stream()
                        .flatMap(input -> Stream.ofNullable(table.segments().get(input)))
                        .map(live -> live.segment().info())
                        .toList());
        TableRef offline = result.offline();
        if (offline != null) {
            return new Rewritten.Transferred(
                    own, offline, readBack(result.offlineOutputs(), Tables.workedOn(state, offline), List.of()));
        }
        if (!table.isUpsert()) {
            return new Rewritten.Replaced(own);
        }
        RowSources sources = result.sources();
        for (int index = 0; index < own.size(); index++) {
            requireRows(
                    own.get(index).rows(),
                    sources.outputs().get(index).rows(),
                    name(result.outputs().get(index), index));
        }
        String sourcesFile = state.layout().sources(beganAt(), Ambient.newId().toString());
        Twins.put(store, sourcesFile, RowSources.FORMAT.encode(sources));
        return new Rewritten.Moved(own, sourcesFile);
    }

    /** @param rewritten the target's segments that these come from. To another table, their rows are a new write. */
    private List<StoredSegment> readBack(List<Attempt.Upload> uploads, TableState target, List<SegmentInfo> rewritten)
            throws IOException {
        List<StoredSegment> stored = new ArrayList<>();
        for (Attempt.Upload upload : uploads) {
            String name = name(upload, stored.size());
            String key = state.layout().segment(beganAt(), upload.id().toString());
            try (LocalFile local = store.localFile(key)) {
                Path file = local.path();
                long crc = Crc.of(file);
                if (crc != upload.crc()) {
                    String message =
                            "Output segment %s was written with CRC %d, and its upload %s has CRC %d. Nothing was committed."
                                    .formatted(name, upload.crc(), key, crc);
                    LOG.error("Subtask {}: {}", result.attempt().subtask(), message);
                    throw new WinnowException(ErrorCode.CRC_MISMATCH, message);
                }
                try (SegmentReader reader = SegmentReader.open(file)) {
                    requireRows(reader.rows(), upload.rows(), name);
                }
                stored.add(new StoredSegment(
                        upload.id().toString(),
                        key,
                        upload.partition(),
                        upload.rows(),
                        Files.size(file),
                        crc,
                        TimeRanges.of(file, state.tableSchema(), target.config()),
                        LastWrite.marked(upload.metadata(), rewritten)));
            }
        }
        return stored;
    }

    private static void requireRows(long stored, long counted, String name) {
        if (stored != counted) {
            throw new WinnowException(
                    ErrorCode.COMMIT_REFUSED,
                    "Output segment %s has %d rows, and its bitmaps count %d. Nothing was committed."
                            .formatted(name, stored, counted));
        }
    }

    /** An output has no name until it is committed. This is all of it that is known. */
    private String name(Attempt.Upload upload, int index) {
        return String.join(
                "__",
                result.namePrefix(),
                table.name().raw(),
                Integer.toString(upload.partition()),
                "*",
                Integer.toString(index));
    }

    private long beganAt() {
        return result.attempt().subtask().subtask(state).status().beganAt();
    }
}
