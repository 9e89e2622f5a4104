package io.winnow.iceberg;

import io.winnow.segment.SegmentFooter;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import io.winnow.table.validity.SegmentValidity;
import java.io.IOException;
import java.util.List;

/** One version of a log, whose files stay while it is published. Safe for many threads. */
public interface TableVersion {
    LogState state();

    List<SegmentValidity> segmentsOf(TableState table);

    SegmentFooter footer(Segment segment) throws IOException;

    /** Throws if the work is to stop. */
    void checkpoint();
}
