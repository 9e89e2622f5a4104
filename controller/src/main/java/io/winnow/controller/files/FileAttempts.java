package io.winnow.controller.files;

import io.winnow.cluster.Scratch;
import io.winnow.cluster.files.FileJob;
import io.winnow.cluster.files.StagedFile;
import io.winnow.cluster.wire.Attempt;
import io.winnow.controller.rows.BatchCommitter;
import io.winnow.ingest.StagedSegment;
import io.winnow.ingest.TimeRanges;
import io.winnow.segment.Crc;
import io.winnow.segment.SegmentFile;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.CommitRewrite;
import io.winnow.table.commit.FileSteps;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LoadedFile;
import io.winnow.table.state.LogState;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.TableState;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/** The controller's side of an attempt at loading a file. A minion can ask only for the file that its subtask names. */
public record FileAttempts(
        InputFiles files, BatchCommitter committer, Path scratch, Runnable onSlotFreed, Clock clock) {
    /** A local file shows while it is written, so a fresh one is watched for this long before it is read. */
    private static final Duration SETTLING = Duration.ofSeconds(2);

    public InputStream open(TableLog log, Attempt attempt) throws IOException {
        FileJob job = job(log.state(), attempt);
        FoundFile file = unchanged(log, attempt, job);
        Duration age = Duration.between(file.modifiedAt(), clock.instant());
        if (!job.uri().startsWith(InputRoots.S3) && age.compareTo(SETTLING) < 0) {
            pause(age.isNegative() ? SETTLING : SETTLING.minus(age));
            unchanged(log, attempt, job);
        }
        return files.open(job.uri(), Long.MAX_VALUE);
    }

    /** @param header the start of the body, which has been read from it */
    public void commit(TableLog log, StagedFile header, InputStream segments) throws IOException {
        Attempt attempt = header.attempt();
        try (Pin pin = log.pin();
                Scratch folder = Scratch.under(scratch)) {
            LogState began = pin.state();
            if (CommitRewrite.isCommitted(began, attempt.subtask(), attempt.token())) {
                return;
            }
            FileJob job = job(began, attempt);
            TableState table = began.find(attempt.subtask().task(began).table())
                    .filter(same -> began.tableSchema().marks().equals(header.schemaMarks()))
                    .filter(same -> same.config().isPartial() == header.partial())
                    .orElseThrow(() -> refused("The table or its columns changed while " + job.uri() + " was read."));
            List<StagedSegment> staged = new ArrayList<>();
            for (StagedFile.Part part : header.segments()) {
                SegmentFile file = receive(part, segments, folder.path().resolve("sent-" + staged.size()));
                staged.add(new StagedSegment(
                        file, part.partition(), TimeRanges.of(file.path(), began.tableSchema(), table.config())));
            }
            unchanged(log, attempt, job);
            long rows =
                    header.segments().stream().mapToLong(StagedFile.Part::rows).sum();
            committer.commit(
                    log,
                    new BatchCommitter.Batch(
                            began,
                            table,
                            staged,
                            folder.path(),
                            List.of(FileSteps.cursor(
                                    table, job.uri(), new LoadedFile(rows, header.filteredRows(), job.stamp()))),
                            null,
                            new FileSteps(attempt.subtask(), attempt.token())::load));
        }
        onSlotFreed.run();
    }

    /** Reads the body's first line, and no further. */
    public static StagedFile header(BufferedInputStream body) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = body.read(); next >= 0 && next != '\n'; next = body.read()) {
            line.write(next);
        }
        return Json.MAPPER.readValue(line.toByteArray(), StagedFile.class);
    }

    private static FileJob job(LogState state, Attempt attempt) {
        attempt.subtask().running(state, attempt.token());
        if (!attempt.subtask().task(state).loadsFiles()) {
            throw refused("Subtask " + attempt.subtask() + " loads no file.");
        }
        SubtaskRecord subtask = attempt.subtask().subtask(state);
        return FileJob.of(subtask.inputs().get(0), subtask.parameters());
    }

    /** Ends the subtask unless the file is the planned one, so that no half of a file passes for the whole. */
    private FoundFile unchanged(TableLog log, Attempt attempt, FileJob job) {
        Optional<FoundFile> file =
                files.find(job.uri()).filter(found -> found.stamp().equals(job.stamp()));
        if (file.isPresent()) {
            return file.get();
        }
        String why = job.uri()
                + " changed or went after it was planned, so none of it was loaded. The next run looks again.";
        log.commit(new FileSteps(attempt.subtask(), attempt.token()).abandon(why));
        onSlotFreed.run();
        throw refused(why);
    }

    private static SegmentFile receive(StagedFile.Part part, InputStream body, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            IOUtils.copyLarge(body, out, 0, part.bytes());
        }
        long crc = Crc.of(file);
        if (crc != part.crc()) {
            throw new WinnowException(
                    ErrorCode.CRC_MISMATCH,
                    "A segment was written with CRC %d and arrived with CRC %d. Nothing was committed."
                            .formatted(part.crc(), crc));
        }
        return new SegmentFile(file, part.rows(), part.bytes(), crc);
    }

    private static void pause(Duration time) throws InterruptedIOException {
        try {
            Ambient.sleep(time);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The controller is stopping");
        }
    }

    private static WinnowException refused(String why) {
        return new WinnowException(ErrorCode.COMMIT_REFUSED, why);
    }
}
