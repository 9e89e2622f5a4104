package io.winnow.minion;

import io.winnow.cluster.files.FileJob;
import io.winnow.cluster.files.FilePaths;
import io.winnow.cluster.files.StagedFile;
import io.winnow.cluster.wire.Attempt;
import io.winnow.ingest.RowInput;
import io.winnow.ingest.StagedBatch;
import io.winnow.ingest.Stager;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.config.FileKeys;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.input.ProxyInputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The steps of one attempt at loading a file: fetch it through the controller, stage it, and send the segments. */
record FileLoad(Attempt attempt, Attempt.Assignment assignment, Workshop workshop, Tracker tracker, Path folder) {
    private static final Logger LOG = LoggerFactory.getLogger(FileLoad.class);

    void run(FileJob job) throws IOException {
        Path copy = folder.resolve("input");
        Workshop.PATIENCE.run(() -> workshop.controller().downloadInput(attempt, copy, workshop.readRate()));
        workshop.metrics().downloaded(assignment, job.bytes());
        if (Files.size(copy) != job.bytes()) {
            // The next attempt learns from the controller whether the file has changed.
            throw new WinnowException(
                    ErrorCode.CRC_MISMATCH,
                    "%s had %d bytes when it was planned, and %d arrived."
                            .formatted(job.uri(), job.bytes(), Files.size(copy)));
        }
        StagedBatch batch = stage(job, copy);
        Files.delete(copy);

        tracker.reach(Tracker.Stage.UPLOADING, 0);
        List<StagedFile.Part> parts = batch.segments().stream()
                .map(segment -> new StagedFile.Part(
                        segment.partition(),
                        segment.file().rows(),
                        segment.file().bytes(),
                        segment.file().crc()))
                .toList();
        StagedFile staged = new StagedFile(
                attempt, assignment.schema().marks(), assignment.config().isPartial(), batch.filteredRows(), parts);
        List<Path> files =
                batch.segments().stream().map(segment -> segment.file().path()).toList();
        try {
            Workshop.PATIENCE.run(() -> workshop.controller().commit(staged, files));
        } catch (WinnowException e) {
            // A partial upsert is resolved only there.
            throw blamed(job, e);
        }
        parts.forEach(part -> workshop.metrics().uploaded(assignment, part.bytes()));
        LOG.info(
                "Subtask {} loaded {} rows from {}{}",
                attempt.subtask(),
                batch.rows(),
                job.uri(),
                batch.ignoredColumns().isEmpty() ? "" : ", without the columns " + batch.ignoredColumns());
    }

    private StagedBatch stage(FileJob job, Path copy) throws IOException {
        try (InputStream content = tracked(Files.newInputStream(copy), job.bytes())) {
            RowInput input = new RowInput(
                    content,
                    job.contentType(),
                    FileKeys.readOptions(job.readerKeys()),
                    FilePaths.hiveColumns(job.uri()));
            return Stager.stage(input, assignment.schema(), assignment.config(), folder);
        } catch (WinnowException e) {
            throw blamed(job, e);
        }
    }

    private static RuntimeException blamed(FileJob job, WinnowException failure) {
        String path = FilePaths.plain(job.uri());
        String message = path.substring(path.lastIndexOf('/') + 1) + ": " + failure.getMessage();
        return switch (failure.code()) {
            case INVALID_FILE, INVALID_ROW, TOO_LARGE, UNSUPPORTED_FORMAT ->
                new BadInput(AttemptFailure.Kind.FATAL, job.uri(), message, failure);
            default -> failure;
        };
    }

    private InputStream tracked(InputStream content, long bytes) {
        return new ProxyInputStream(content) {
            private long done;

            @Override
            protected void afterRead(int count) throws IOException {
                done += Math.max(count, 0);
                tracker.reach(Tracker.Stage.MERGING, (double) done / bytes);
            }
        };
    }
}
