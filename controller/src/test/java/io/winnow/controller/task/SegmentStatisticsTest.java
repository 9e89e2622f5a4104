package io.winnow.controller.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.query.StatisticsFilter;
import io.winnow.segment.SegmentWriter;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.state.Segment;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentStatisticsTest {
    private static final List<Column> COLUMNS =
            List.of(Column.of(1, "n", DataType.INT), Column.of(2, "t", DataType.TIMESTAMP));

    private DeepStore store;

    @BeforeEach
    void openStore(@TempDir Path folder) throws IOException {
        store = new LocalStore(folder);
    }

    @Test
    void footersAreKeptUpToTheBoundAndOneThatCannotBeReadRulesNothingOut() throws IOException {
        SegmentStatistics statistics = new SegmentStatistics(store, 2);
        StatisticsFilter filter = StatisticsFilter.compile("n > 5", COLUMNS, Instant.EPOCH);
        List<Segment> segments = List.of(write(1), write(2), write(3));
        for (Segment segment : segments) {
            assertThat(statistics.mayMatch(filter, segment, "t")).isFalse();
            store.put(segment.file(), new byte[] {1, 2, 3});
        }

        assertThat(segments.stream().map(segment -> statistics.mayMatch(filter, segment, "t")))
                .containsExactly(true, false, false);
    }

    @Test
    void theTimeRangeRulesASegmentOutWithoutItsFile() throws IOException {
        SegmentStatistics statistics = new SegmentStatistics(store);
        Segment segment = write(1);
        store.delete(segment.file());

        assertThat(statistics.mayMatch(
                        StatisticsFilter.compile("t > '1970-01-01' AND n = 1", COLUMNS, Instant.EPOCH), segment, "t"))
                .isFalse();
        assertThat(statistics.mayMatch(
                        StatisticsFilter.compile("t >= '1970-01-01' AND n = 2", COLUMNS, Instant.EPOCH), segment, "t"))
                .isTrue();
    }

    private Segment write(int n) throws IOException {
        String name = "s" + n;
        try (SegmentWriter writer = SegmentWriter.create(Path.of(store.uri(name)), COLUMNS)) {
            writer.write(new Object[] {n, Instant.EPOCH});
            writer.finish();
        }
        return new Segment(
                name,
                name,
                0,
                0,
                n,
                1,
                1,
                0,
                name,
                new TimeRange(Instant.EPOCH, Instant.EPOCH),
                1,
                Instant.EPOCH,
                Map.of());
    }
}
