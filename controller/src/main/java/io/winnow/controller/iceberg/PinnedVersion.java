package io.winnow.controller.iceberg;

import io.winnow.controller.rows.PinnedRead;
import io.winnow.iceberg.TableVersion;
import io.winnow.segment.DamagedSegmentException;
import io.winnow.segment.SegmentFooter;
import io.winnow.spi.data.Column;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import io.winnow.table.store.LocalFile;
import io.winnow.table.validity.SegmentValidity;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** A read, as the publisher needs it. */
record PinnedVersion(PinnedRead read, Runnable check) implements TableVersion {
    @Override
    public LogState state() {
        return read.pin().state();
    }

    @Override
    public List<SegmentValidity> segmentsOf(TableState table) {
        return read.segmentsOf(table);
    }

    /** Only a footer that looks wrong costs a check of the whole file, which also repairs it. */
    @Override
    public SegmentFooter footer(Segment segment) throws IOException {
        List<Column> columns = state().tableSchema().columns();
        try (LocalFile file = read.store().localFooter(segment.file())) {
            SegmentFooter footer = SegmentFooter.read(file.path(), columns);
            return footer.rows() == segment.rows() ? footer : checkedFooter(segment, columns);
        } catch (DamagedSegmentException | NoSuchFileException e) {
            return checkedFooter(segment, columns);
        }
    }

    private SegmentFooter checkedFooter(Segment segment, List<Column> columns) throws IOException {
        try (LocalFile file = read.opener().open(segment)) {
            return SegmentFooter.read(file.path(), columns);
        }
    }

    @Override
    public void checkpoint() {
        check.run();
    }
}
