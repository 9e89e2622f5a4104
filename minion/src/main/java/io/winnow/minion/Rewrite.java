package io.winnow.minion;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.wire.Attempt;
import io.winnow.cluster.wire.Verification;
import io.winnow.segment.Crc;
import io.winnow.segment.MergeHost;
import io.winnow.segment.SegmentFile;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.RowTally;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import io.winnow.table.state.Folds;
import io.winnow.table.state.Segment;
import io.winnow.table.validity.RowSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The steps of one attempt: fetch, execute, upload, commit. */
record Rewrite(
        Attempt attempt,
        Attempt.Assignment assignment,
        Liaison liaison,
        Workshop workshop,
        Tracker tracker,
        Path folder) {
    private static final Logger LOG = LoggerFactory.getLogger(Rewrite.class);

    void run() throws IOException {
        TaskPlugin plugin = workshop.plugins().get(assignment.taskType());
        Inputs inputs = new Inputs(fetch());
        Bench bench = new Bench(
                assignment.schema().columns(),
                folder,
                workshop.queryMemory(),
                new MergeHost(workshop::coresPerAttempt, workshop.metrics()::readSlowly),
                fraction -> tracker.reach(Tracker.Stage.MERGING, fraction));
        TaskResult result;
        try (LocalContext context = new LocalContext(
                assignment, TaskSettings.parse(plugin.settings(), assignment.settings()), workshop, inputs, bench)) {
            result = plugin.executor().execute(context);
        }
        if (result.inputMetadata().isEmpty()) {
            commitOutputs(result, inputs, bench);
        } else {
            Finisher.checkNotes(result.inputMetadata());
            Attempt.Unchanged unchanged = new Attempt.Unchanged(attempt, result.inputMetadata(), inputs.untouched());
            tracker.reach(Tracker.Stage.UPLOADING, 1);
            Workshop.PATIENCE.run(() -> liaison.commit(unchanged));
            LOG.atLevel(routineLevel(assignment)).log("Subtask {} left its inputs as they are", attempt.subtask());
        }
    }

    private void commitOutputs(TaskResult result, Inputs inputs, Bench bench) throws IOException {
        List<LocalOutput> written = result.outputs().stream().map(this::own).toList();
        RowTally tally = inputs.tally(written);
        List<LocalOutput> outputs = new Finisher(assignment, bench).finish(written);
        if (Verification.of(assignment.settings()) == Verification.CONTENT) {
            ContentCheck check = new ContentCheck(inputs, outputs, bench);
            tally = tally.with(tally.combinedInto() == 0 ? check.ofCopy() : check.of(result.kept()));
        }
        List<Attempt.Upload> own = new ArrayList<>();
        List<Attempt.Upload> offline = new ArrayList<>();
        for (LocalOutput output : outputs) {
            int done = own.size() + offline.size();
            tracker.reach(Tracker.Stage.UPLOADING, (double) done / outputs.size());
            (output.lot().target().offline() ? offline : own).add(upload(output));
        }
        tracker.reach(Tracker.Stage.UPLOADING, 1);
        Attempt.Result request = new Attempt.Result(
                attempt,
                result.namePrefix(),
                own,
                new RowSources(
                        outputs.stream()
                                .flatMap(output -> Stream.ofNullable(output.sources()))
                                .toList(),
                        inputs.removedRuns()),
                offline.isEmpty() ? null : requireNonNull(assignment.offline()).table(),
                offline,
                tally);
        Path json = folder.resolve("result.json");
        Json.MAPPER.writeValue(json.toFile(), request);
        try {
            Workshop.PATIENCE.run(() -> workshop.controller().commit(json));
        } catch (WinnowException e) {
            if (e.code() == ErrorCode.CRC_MISMATCH) {
                checkDisk(outputs);
            }
            throw e;
        }
        LOG.atLevel(routineLevel(assignment))
                .log("Subtask {} committed {} segments", attempt.subtask(), outputs.size());
    }

    /** Folds come every minute for every partition, and would drown all else in the log. */
    static Level routineLevel(Attempt.Assignment assignment) {
        return Folds.isFold(assignment.taskType()) ? Level.DEBUG : Level.INFO;
    }

    /** Bitmaps come last, so that they are as fresh as can be. */
    private List<Input> fetch() throws IOException {
        InputFetcher fetcher = new InputFetcher(
                attempt.subtask(), assignment, workshop.controller(), workshop.servers(), workshop.readRate());
        List<Segment> segments = assignment.inputs();
        List<Path> files = new ArrayList<>();
        for (Segment segment : segments) {
            files.add(fetcher.download(segment, folder));
            workshop.metrics().downloaded(assignment, segment.bytes());
            tracker.reach(Tracker.Stage.DOWNLOADING, (double) files.size() / segments.size());
        }
        List<Input> inputs = new ArrayList<>();
        for (int index = 0; index < segments.size(); index++) {
            inputs.add(fetcher.withBitmaps(segments.get(index), files.get(index)));
        }
        tracker.reach(Tracker.Stage.MERGING, 0);
        return inputs;
    }

    private LocalOutput own(Output output) {
        if (output instanceof LocalOutput local && local.file().path().startsWith(folder)) {
            return local;
        }
        throw PluginFault.because("returned an output that its context did not write");
    }

    /** The controller holds each upload to the CRC that it was written with. This tells where a damaged one went wrong. */
    private void checkDisk(List<LocalOutput> outputs) throws IOException {
        for (int position = 0; position < outputs.size(); position++) {
            SegmentFile file = outputs.get(position).file();
            long onDisk = Crc.of(file.path());
            if (onDisk != file.crc()) {
                throw new WinnowException(
                        ErrorCode.CRC_MISMATCH,
                        "Output %d was written with CRC %d and reads back with CRC %d. Check the disk of %s."
                                .formatted(position, file.crc(), onDisk, workshop.instanceId()));
            }
        }
    }

    private Attempt.Upload upload(LocalOutput output) {
        SegmentFile file = output.file();
        UUID id = Ambient.newId();
        Workshop.PATIENCE.run(() -> workshop.controller().upload(attempt, id, file.path()));
        workshop.metrics().uploaded(assignment, file.bytes());
        return new Attempt.Upload(id, output.partition(), file.rows(), file.crc(), output.metadata());
    }
}
