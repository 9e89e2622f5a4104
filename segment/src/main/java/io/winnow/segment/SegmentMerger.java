package io.winnow.segment;

import io.winnow.segment.file.GroupSize;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Merges the valid rows of segments into new ones. */
public final class SegmentMerger {
    private SegmentMerger() {}

    /**
     * The outputs, one after another, hold exactly the inputs' valid rows, in input and doc id order. There is none if
     * no row is valid. After any failure, no output is left in the directory.
     *
     * @throws DamagedSegmentException if an input cannot be decoded
     * @throws OutputTooLargeException if a single row exceeds the byte limit
     * @throws IllegalArgumentException if a bitmap has a doc id past the end of its file
     */
    public static List<SegmentFile> merge(
            List<MergeInput> inputs,
            List<Column> columns,
            Codec codec,
            OutputLimits limits,
            Path directory,
            Progress progress)
            throws IOException {
        return merge(inputs, columns, codec, limits, directory, progress, 1);
    }

    /** On up to this many threads, the caller's included. The outputs' bytes do not depend on the number. */
    public static List<SegmentFile> merge(
            List<MergeInput> inputs,
            List<Column> columns,
            Codec codec,
            OutputLimits limits,
            Path directory,
            Progress progress,
            int threads)
            throws IOException {
        return merge(inputs, columns, codec, limits, directory, progress, MergeHost.withThreads(threads));
    }

    /** For a process whose merges share its cores. */
    public static List<SegmentFile> merge(
            List<MergeInput> inputs,
            List<Column> columns,
            Codec codec,
            OutputLimits limits,
            Path directory,
            Progress progress,
            MergeHost host)
            throws IOException {
        return Merge.run(inputs, columns, new OutputShape(codec, limits, GroupSize.DEFAULT), directory, progress, host)
                .outputs();
    }

    /** With {@link Codec#DEFAULT}. */
    public static List<SegmentFile> merge(
            List<MergeInput> inputs, List<Column> columns, OutputLimits limits, Path directory, Progress progress)
            throws IOException {
        return merge(inputs, columns, Codec.DEFAULT, limits, directory, progress);
    }
}
