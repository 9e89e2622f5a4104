package io.winnow.compact;

import io.winnow.segment.Footers;
import io.winnow.segment.MergeInput;
import io.winnow.segment.Progress;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.UnionFiles;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** Writes the folders of a plan, and checks what it wrote. Different folders may be written at the same time. */
final class FolderCompactor {
    /** The part of a folder's progress that finding its winners counts for. */
    private static final double KEY_SHARE = 0.4;

    private final Path in;
    private final UnionFiles files;
    private final OutputLimits limits;
    private final Path root;
    private final Footers footers = new Footers();

    FolderCompactor(Plan plan, Path root) {
        this.in = plan.settings().in();
        this.files = new UnionFiles(plan.schema(), plan.metadata());
        // Rows are counted in an int, and an output may be an input one day.
        this.limits = new OutputLimits(Integer.MAX_VALUE, plan.settings().targetBytes());
        this.root = root;
    }

    Totals compact(Plan.Folder folder, Resources resources, Progress progress)
            throws IOException, InterruptedException {
        requireUnchanged(folder);
        double keyShare = folder.deduplication().isPresent() ? KEY_SHARE : 0;
        List<RoaringBitmap> kept = folder.deduplication().isPresent()
                ? new Deduplicator(files, in, folder, resources, done -> progress.reached(keyShare * done)).winners()
                : folder.files().stream()
                        .map(file -> RoaringBitmap.bitmapOfRange(0, file.rows()))
                        .toList();
        List<MergeInput> inputs = IntStream.range(0, kept.size())
                .filter(i -> !kept.get(i).isEmpty())
                .mapToObj(i -> new MergeInput(in.resolve(folder.files().get(i).path()), kept.get(i)))
                .toList();
        Path target = Files.createDirectories(root.resolve(folder.path()));
        Progress merging = done -> progress.reached(keyShare + (1 - keyShare) * done);
        List<SegmentFile> outputs;
        try (Closeable syncing =
                folder.totals().bytes() < EarlySync.STEP_BYTES ? () -> {} : EarlySync.start(target, Staging::sync)) {
            outputs = files.merge(inputs, limits, target, merging, resources.threads());
        }
        requireUnchanged(folder);

        Totals written = nameAndMeasure(outputs);
        long expected =
                kept.stream().mapToLong(RoaringBitmap::getLongCardinality).sum();
        if (written.rows() != expected) {
            throw new WinnowException(
                    ErrorCode.INTERNAL,
                    "The outputs of " + in.resolve(folder.path()) + " hold " + written.rows() + " rows and should hold "
                            + expected + ", so they were discarded. This is a fault in Winnow; please report it.");
        }
        return written;
    }

    /** Names sort in row order. The figures come from the files on disk, not from their writer. */
    private Totals nameAndMeasure(List<SegmentFile> outputs) throws IOException {
        String name = "part-%0" + Math.max(5, String.valueOf(outputs.size()).length()) + "d.parquet";
        List<Totals> measured = new ArrayList<>();
        for (SegmentFile output : outputs) {
            Path file = Files.move(
                    output.path(), output.path().resolveSibling(String.format(Locale.ROOT, name, measured.size())));
            Staging.sync(file);
            measured.add(new Totals(1, footers.read(file).rows(), Files.size(file)));
        }
        return Totals.sum(measured.stream());
    }

    /** Row numbers and the schema hold only for the files that were planned. */
    private void requireUnchanged(Plan.Folder folder) throws IOException {
        for (InputFile file : folder.files()) {
            Path path = in.resolve(file.path());
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            if (now.size() != file.bytes()
                    || !now.lastModifiedTime().toInstant().equals(file.modified())) {
                throw Problems.changed(path);
            }
        }
    }
}
