package io.winnow.benchmarks.scale;

import static java.util.Objects.requireNonNull;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.ingest.StagedSegment;
import io.winnow.ingest.Stager;
import io.winnow.segment.SegmentFile;
import io.winnow.spi.data.TableType;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.StoredSegment;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.LocalStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@link Orders} in a deep store, with the log's pointer in a file beside it. The product stages and commits the rows,
 * but many flushes share a commit and segment files are not synced, since a request for each would take too long.
 */
record StoredOrders(Path folder) implements Pointers {
    private static final int SEGMENTS_PER_COMMIT = 1_600;

    static StoredOrders cached(Bench bench, Orders orders) throws Exception {
        return new StoredOrders(bench.cached(
                "orders-" + orders.segments() + "x" + orders.rows(), folder -> new StoredOrders(folder).fill(orders)));
    }

    /**
     * Gives a cluster the table, and its server the copies that it would have made as the segments came. No file is ever
     * changed in place, so links will do.
     */
    void linkInto(Path store, Path serverDir) throws IOException {
        try (Stream<Path> files = Files.walk(store())) {
            for (Path file : files.toList()) {
                Path target = store.resolve(store().relativize(file));
                if (Files.isDirectory(file)) {
                    Files.createDirectories(target);
                } else {
                    Files.createLink(target, file);
                }
            }
        }
        TableState table = log().state().table(TableType.REALTIME);
        for (List<Segment> segments :
                TableState.byPartition(table.segmentsInOrder()).values()) {
            PartitionId id = new PartitionId(TableRef.of(table), segments.get(0).partition());
            Path copies =
                    Files.createDirectories(serverDir.resolve("partitions").resolve(HelixNames.partition(id)));
            for (Segment segment : segments) {
                Files.createLink(copies.resolve(segment.id() + ".parquet"), store.resolve(segment.file()));
            }
        }
    }

    private void fill(Orders orders) throws IOException {
        compareAndSet(Orders.NAME, null, new Pointer(Orders.NAME + "-0123456789ab", 0, null));
        Schema schema = SchemaParser.parse(Orders.schema(), null).value();
        TableConfig config = TableConfigParser.parse(Orders.config(""), schema).value();
        TableRef table = new TableRef(config.name(), "ba9876543210", 0);
        TableLog log = log();
        log.commit((state, now) ->
                List.of(new Change.ConfigureSchema(schema), new Change.ConfigureTable(table.id(), 0, config)));
        Path staging = Files.createDirectory(folder.resolve("staging"));
        List<StoredSegment> waiting = new ArrayList<>();
        for (int flush = 0; flush < orders.flushes(); flush++) {
            ByteArrayInputStream rows = new ByteArrayInputStream(orders.flush(flush));
            for (StagedSegment staged : Stager.stage(rows, "application/x-ndjson", schema, config, staging)
                    .segments()) {
                waiting.add(put(staged, log.state()));
            }
            if (waiting.size() >= SEGMENTS_PER_COMMIT || flush == orders.flushes() - 1) {
                log.commit(new AppendRows(table, List.copyOf(waiting), List.of(), null));
                waiting.clear();
            }
        }
    }

    private StoredSegment put(StagedSegment staged, LogState state) throws IOException {
        String id = UUID.randomUUID().toString();
        String key = state.layout().segment(state.version(), id);
        SegmentFile file = staged.file();
        Path target = store().resolve(key);
        Files.createDirectories(requireNonNull(target.getParent()));
        Files.move(file.path(), target);
        return new StoredSegment(
                id,
                key,
                staged.partition(),
                file.rows(),
                file.bytes(),
                file.crc(),
                staged.timeRange(),
                state.tableSchema().marks());
    }

    private Path store() {
        return folder.resolve("store");
    }

    private TableLog log() throws IOException {
        return new TableLog(Orders.NAME, new LocalStore(store()), this, Clock.systemUTC());
    }

    @Override
    public List<String> names() {
        return List.of(Orders.NAME);
    }

    @Override
    public Optional<Pointer> read(String name) throws IOException {
        Path file = folder.resolve(name + ".pointer");
        return Files.exists(file)
                ? Optional.of(Pointer.FORMAT.decode(Files.readAllBytes(file), file.toString()))
                : Optional.empty();
    }

    @Override
    public boolean compareAndSet(String name, @Nullable Pointer expected, Pointer next) throws IOException {
        if (!read(name).equals(Optional.ofNullable(expected))) {
            return false;
        }
        Files.write(folder.resolve(name + ".pointer"), Pointer.FORMAT.encode(next));
        return true;
    }
}
