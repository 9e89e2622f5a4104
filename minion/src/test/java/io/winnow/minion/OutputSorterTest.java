package io.winnow.minion;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.query.SegmentView;
import io.winnow.segment.MergeHost;
import io.winnow.segment.RollingWriter;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.table.validity.RowSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputSorterTest {
    /** More than a spool's buffer holds. */
    private static final int ROWS = 5_000;

    private static final Column PAYLOAD = Column.of(1, "payload", DataType.STRING);
    private static final List<Column> COLUMNS =
            List.of(PAYLOAD, Column.of(2, "rank", DataType.INT), Column.of(3, "name", DataType.STRING));

    @Test
    void everySortedRowKeepsItsWideValueAndItsSource(@TempDir Path folder) throws IOException {
        Bench bench = new Bench(COLUMNS, folder, 64 << 20, MergeHost.withThreads(1), fraction -> {});
        LocalOutput unsorted = unsorted(bench);
        SegmentView view = new SegmentView(
                COLUMNS, List.of(SegmentView.Part.whole(unsorted.file().path(), ROWS)));
        assertThat(bench.tooWideToSort(COLUMNS, view)).containsExactly(PAYLOAD);

        List<LocalOutput> sorted =
                new OutputSorter("rank", bench).sort(unsorted).orElseThrow();

        List<List<Object>> rows = new ArrayList<>();
        List<List<Integer>> sources = new ArrayList<>();
        for (LocalOutput output : sorted) {
            output.sources().forEach((input, docId) -> sources.add(List.of(input, docId)));
            try (SegmentReader reader = SegmentReader.open(output.file().path())) {
                for (RowCursor cursor = reader.read(COLUMNS, null); cursor.next(); ) {
                    rows.add(List.of(cursor.row()));
                }
            }
        }
        List<Integer> order = IntStream.range(0, ROWS)
                .boxed()
                .sorted(Comparator.comparing(OutputSorterTest::rank))
                .toList();
        assertThat(sorted).extracting(LocalOutput::rows).containsExactly(3_000L, 2_000L);
        assertThat(rows).isEqualTo(order.stream().map(OutputSorterTest::row).toList());
        assertThat(sources)
                .isEqualTo(order.stream().map(n -> List.of(n % 3, n / 3)).toList());
    }

    private static LocalOutput unsorted(Bench bench) throws IOException {
        try (RollingWriter writer = new RollingWriter(bench.newFolder(), COLUMNS, OutputLimits.NONE);
                SourceSpool spool = new SourceSpool(bench.folder())) {
            for (int n = 0; n < ROWS; n++) {
                writer.write(row(n).toArray());
                spool.visit(n % 3, n / 3);
            }
            SegmentFile file = writer.finish().get(0);
            RowSources.OfOutput sources = spool.stretch(0, ROWS);
            Lot.Target target = new Lot.Target(new OutputLimits(3_000, Long.MAX_VALUE), Codec.DEFAULT, false);
            return new LocalOutput(file, 0, new Lot(target, Lot.Order.UNKNOWN, List.of(), 0, 0), sources, Map.of());
        }
    }

    private static List<Object> row(int n) {
        return List.of(n + "x".repeat(4_200), rank(n), "row " + n);
    }

    private static int rank(int n) {
        return n * 7 % 101;
    }
}
