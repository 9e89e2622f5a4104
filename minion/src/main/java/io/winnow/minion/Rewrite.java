package io.winnow.minion;

import io.winnow.cluster.Parts;
import io.winnow.cluster.wire.Attempt;
import io.winnow.segment.Crc;
import io.winnow.segment.SegmentFile;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import io.winnow.table.validity.RowSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The steps of one attempt: fetch, execute, check, upload, commit. */
record Rewrite(Attempt attempt, Attempt.Assignment assignment, Workshop workshop, Tracker tracker, Path folder) {
    private static final Logger LOG = LoggerFactory.getLogger(Rewrite.class);

    void run() throws IOException {
        TaskPlugin plugin = workshop.plugins().get(assignment.taskType());
        List<Input> inputs = fetch();
        TaskResult result;
        try (LocalContext context = new LocalContext(
                assignment.config().info(assignment.schema()),
                TaskSettings.parse(plugin.settings(), assignment.settings()),
                assignment.parameters(),
                workshop.clock(),
                inputs,
                folder,
                fraction -> tracker.reach(Tracker.Stage.MERGING, fraction),
                new Parts())) {
            result = plugin.executor().execute(context);
        }
        List<LocalOutput> outputs = result.outputs().stream().map(this::own).toList();
        RowSources sources =
                new RowSources(outputs.stream().map(LocalOutput::sources).toList(), List.of());
        Attempt.Result request =
                new Attempt.Result(attempt, result.namePrefix(), upload(outputs), sources, leftBehind(inputs, sources));
        Workshop.PATIENCE.run(() -> workshop.controller().commit(request));
        LOG.info("Subtask {} committed {} segments", attempt.subtask(), outputs.size());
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
            inputs.add(new Input(segments.get(index), files.get(index), fetcher.validRows(segments.get(index))));
        }
        tracker.reach(Tracker.Stage.MERGING, 0);
        return inputs;
    }

    private LocalOutput own(Output output) {
        if (output instanceof LocalOutput local && local.file().path().startsWith(folder)) {
            return local;
        }
        throw new WinnowException(
                ErrorCode.PLUGIN_FAULT,
                "The executor returned an output that its context did not write. Fix the plugin.");
    }

    private List<Attempt.Upload> upload(List<LocalOutput> outputs) throws IOException {
        List<Attempt.Upload> uploads = new ArrayList<>();
        for (LocalOutput output : outputs) {
            tracker.reach(Tracker.Stage.UPLOADING, (double) uploads.size() / outputs.size());
            SegmentFile file = output.file();
            long onDisk = Crc.of(file.path());
            if (onDisk != file.crc()) {
                throw new WinnowException(
                        ErrorCode.CRC_MISMATCH,
                        "Output %d was written with CRC %d and reads back with CRC %d. Check the disk of %s."
                                .formatted(uploads.size(), file.crc(), onDisk, workshop.instanceId()));
            }
            UUID id = UUID.randomUUID();
            Workshop.PATIENCE.run(() -> workshop.controller().upload(attempt, id, file.path()));
            workshop.metrics().uploaded(assignment, file.bytes());
            uploads.add(new Attempt.Upload(id, file.crc(), output.metadata()));
        }
        tracker.reach(Tracker.Stage.UPLOADING, 1);
        return uploads;
    }

    private static Map<String, Long> leftBehind(List<Input> inputs, RowSources sources) {
        List<RoaringBitmap> missing =
                inputs.stream().map(input -> input.valid().clone()).toList();
        for (RowSources.OfOutput output : sources.outputs()) {
            if (output instanceof RowSources.Ordered ordered) {
                ordered.runs().forEach(run -> missing.get(run.input()).andNot(run.docIds()));
            } else {
                output.forEach((input, docId) -> missing.get(input).remove(docId));
            }
        }
        Map<String, Long> counts = new TreeMap<>();
        for (int index = 0; index < inputs.size(); index++) {
            if (!missing.get(index).isEmpty()) {
                counts.put(
                        inputs.get(index).segment().name(), missing.get(index).getLongCardinality());
            }
        }
        return counts;
    }
}
