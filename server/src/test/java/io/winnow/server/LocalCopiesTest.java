package io.winnow.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.wire.Feed;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.state.TableRef;
import io.winnow.table.validity.SegmentValidity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalCopiesTest {
    private LocalCopies copies;

    @BeforeEach
    void open(@TempDir Path folder) {
        TableRef table = new TableRef(new TableName("t", TableType.OFFLINE), "id", 0);
        copies = new LocalCopies(new PartitionId(table, 0), folder, null);
    }

    @Test
    void aDroppedCopyGoesThoughItsFeedFailedOrItsNameIsTakenButNotIfItCameBack() throws IOException {
        Segment gone = copied("1", "gone");
        Segment replaced = copied("2", "taken");
        Segment successor = copied("3", "taken");
        Segment restored = copied("4", "restored");

        copies.noteUnused(feed(false, new Step.Dropped(5, List.of(gone, replaced, restored))));
        copies.noteUnused(feed(false));
        copies.deleteUnused(live(successor, restored));

        assertThat(onDisk(gone, replaced, successor, restored)).containsExactly(successor, restored);
    }

    @Test
    void aRestartFindsCopiesWhoseDropItNeverSaw() throws IOException {
        Segment stray = copied("1", "stray");
        Segment kept = copied("2", "kept");

        copies.noteUnused(feed(true));
        copies.deleteUnused(live(kept));

        assertThat(onDisk(stray, kept)).containsExactly(kept);
    }

    private Segment copied(String id, String name) throws IOException {
        Segment segment = new Segment(id, name, 0, 0, 0, 1, 0, 0, id, null, 1, Instant.EPOCH, Map.of());
        Files.createDirectories(copies.path(segment).getParent());
        Files.createFile(copies.path(segment));
        return segment;
    }

    private Stream<Segment> onDisk(Segment... segments) {
        return Stream.of(segments).filter(segment -> Files.exists(copies.path(segment)));
    }

    private static Feed feed(boolean restart, Step... steps) {
        return new Feed(5, null, false, restart, List.of(), List.of(steps), List.of(), false);
    }

    private static Map<String, SegmentValidity> live(Segment... segments) {
        return Stream.of(segments).collect(Collectors.toMap(Segment::name, SegmentValidity::allValid));
    }
}
