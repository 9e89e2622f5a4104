package io.winnow.controller.sql;

import static java.util.Objects.requireNonNull;

import io.winnow.controller.catalog.Tables;
import io.winnow.controller.rows.PinnedRead;
import io.winnow.query.sql.WorkerProcess;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.config.Field;
import io.winnow.table.config.Schema;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import io.winnow.table.validity.SegmentValidity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * What a query reads of one table.
 *
 * @param all the table's segments
 * @param needed those that have rows to show in the times that the query asks for
 */
record Scan(String table, long version, List<Field> fields, List<Segment> all, List<Chosen> needed) {
    record Chosen(Segment segment, RoaringBitmap rows) {}

    static Scan of(TableNames.Named name, PinnedRead read, boolean skipUpsert, WorkerProcess worker)
            throws IOException {
        LogState state = read.pin().state();
        Schema schema = state.tableSchema();
        List<Segment> all = new ArrayList<>();
        List<Chosen> needed = new ArrayList<>();
        for (TableState table : Tables.all(state, name.log().name(), name.type())) {
            List<Chosen> timed = new ArrayList<>();
            Integer time = table.config().timeFieldId();
            for (SegmentValidity validity : read.segmentsOf(table)) {
                Segment segment = validity.segment();
                RoaringBitmap rows = (skipUpsert ? SegmentValidity.allValid(segment) : validity).visible();
                all.add(segment);
                if (!rows.isEmpty()) {
                    (time == null || segment.timeRange() == null ? needed : timed).add(new Chosen(segment, rows));
                }
            }
            if (time != null && !timed.isEmpty()) {
                List<TimeRange> ranges = timed.stream()
                        .map(chosen -> requireNonNull(chosen.segment().timeRange()))
                        .toList();
                worker.prune(name.spelt(), schema.fields(), schema.field(time), ranges).stream()
                        .forEach(position -> needed.add(timed.get(position)));
            }
        }
        return new Scan(name.log().name(), state.version(), schema.fields(), all, needed);
    }
}
