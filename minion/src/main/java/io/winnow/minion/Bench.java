package io.winnow.minion;

import io.winnow.query.Budget;
import io.winnow.query.Engine;
import io.winnow.query.SegmentView;
import io.winnow.query.ViewQuery;
import io.winnow.query.WideColumns;
import io.winnow.segment.MergeHost;
import io.winnow.segment.MergeInput;
import io.winnow.segment.Progress;
import io.winnow.segment.RollingWriter;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentMerger;
import io.winnow.spi.data.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What one attempt reads and writes files with.
 *
 * @param folder holds its inputs and all that it writes
 */
record Bench(List<Column> columns, Path folder, long queryMemory, MergeHost host, Progress progress) {
    Engine engine() throws IOException {
        return Engine.open(new Budget(queryMemory, folder), () -> progress.reached(0));
    }

    ViewQuery.Rows open(ViewQuery query) throws IOException {
        return query.open(new Budget(queryMemory, folder), () -> progress.reached(0));
    }

    List<Column> tooWideToSort(List<Column> among, SegmentView view) throws IOException {
        return WideColumns.among(among, view, new Budget(queryMemory, folder), () -> progress.reached(0));
    }

    RollingWriter writer(Lot.Target target) throws IOException {
        return new RollingWriter(newFolder(), columns, target.codec(), target.limits());
    }

    /** The outputs hold exactly the inputs' chosen rows, in order. */
    List<SegmentFile> merge(List<MergeInput> inputs, Lot.Target target) throws IOException {
        return SegmentMerger.merge(inputs, columns, target.codec(), target.limits(), newFolder(), progress, host);
    }

    Path newFolder() throws IOException {
        return Files.createTempDirectory(folder, "outputs-");
    }
}
