package io.winnow.simulation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectReader;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.controller.rows.Appender;
import io.winnow.controller.rows.PinnedRead;
import io.winnow.ingest.RowEncoder;
import io.winnow.ingest.RowFormat;
import io.winnow.ingest.RowInput;
import io.winnow.simulation.Rows.Event;
import io.winnow.spi.data.TableType;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.validity.SparseSnapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Writers, which repeat a batch under its key until it is acknowledged, and readers, which hold each answer to the model. */
final class Clients {
    private static final ObjectReader EVENTS = Json.MAPPER.readerFor(Event.class);

    private final Cluster cluster;
    private final World world;
    private final Model model;
    private final Rows rows;
    private final Map<String, byte[]> unacknowledged = new TreeMap<>();
    private int batches;
    private long acknowledged;

    Clients(Cluster cluster) {
        this.cluster = cluster;
        this.world = cluster.world;
        this.model = cluster.witness.model;
        this.rows = new Rows(world.dice, cluster.scenario);
    }

    boolean areAnswered() {
        return unacknowledged.isEmpty();
    }

    /** A batch may be sent again while its first request is still paused. */
    void append() {
        if (unacknowledged.isEmpty() || (unacknowledged.size() < 3 && world.dice.chance(0.3))) {
            String name = "batch" + ++batches;
            unacknowledged.put(name, newBatch(name));
        }
        repeat();
    }

    void repeat() {
        String name = world.dice.among(List.copyOf(unacknowledged.keySet()));
        RowInput input = new RowInput(
                new ByteArrayInputStream(requireNonNull(unacknowledged.get(name))), RowFormat.JSONL.contentType());
        String turn = cluster.scenario.kind() == TableKind.PARTIAL_UPSERT ? "append" : null;
        cluster.onLeader(turn, "appends " + name, leader -> {
            long version = leader.appender
                    .append(leader.log(), Scenario.NAME, TableType.REALTIME, new Appender.Body(input, name))
                    .version();
            if (!leader.actor.dead) {
                model.acknowledged(name, version);
                world.count("acknowledged write");
                acknowledged = Math.max(acknowledged, version);
                unacknowledged.remove(name);
            }
        });
    }

    void dropFile() throws IOException {
        String name = "file" + ++batches + ".jsonl";
        Path file = Files.write(cluster.scenario.incoming().resolve(name), newBatch(name));
        Files.setLastModifiedTime(file, FileTime.from(World.START.minus(Duration.ofDays(1))));
    }

    private byte[] newBatch(String name) {
        List<Event> batch = rows.batch();
        model.sending(name, batch);
        return Rows.asJsonLines(batch);
    }

    /** Empty if the read was refused. */
    Optional<List<Event>> read() {
        long earliest = acknowledged;
        List<List<Event>> answers = new ArrayList<>();
        cluster.onLeader(null, "reads", leader -> {
            try (PinnedRead read = leader.reads.open(leader.log(), Scenario.NAME, null)) {
                ByteArrayOutputStream lines = new ByteArrayOutputStream();
                read.export(RowEncoder.of(RowFormat.JSONL, false), lines);
                answers.add(EVENTS.<Event>readValues(lines.toByteArray()).readAll());
                world.require(read.version() >= earliest, () -> "A read missed the write at version " + earliest + ".");
                model.check(read.version(), answers.get(0));
                world.count("checked read");
            } catch (WinnowException e) {
                // A later leader does not know the pins of one that it has replaced.
                world.require(
                        e.code() != ErrorCode.DAMAGED_STORE
                                || cluster.disk.everSpoilt.stream().anyMatch(String.valueOf(e.getMessage())::contains)
                                || !leader.term.isCurrent(),
                        () -> "A read met damage where there is none: " + e.getMessage());
                throw e;
            }
        });
        return answers.stream().findFirst();
    }

    /** Returns whether every replica answered. */
    boolean compareReplicas() {
        LogState state = cluster.witness.state();
        boolean whole = true;
        for (TableState table : state.tables().values()) {
            for (int partition : table.partitions().keySet()) {
                PartitionId id = new PartitionId(TableRef.of(table), partition);
                List<SparseSnapshot> answers = new ArrayList<>();
                for (ServerNode server : List.copyOf(cluster.helix.servers)) {
                    cluster.attempt(
                            server.actor,
                            "shows its bitmaps",
                            () -> answers.add(server.core.routes().validity(state.version(), id)));
                }
                whole &= answers.size() == 2;
                if (answers.size() == 2) {
                    world.count("compared replicas");
                    world.require(
                            answers.get(0).hasRowsOf(answers.get(1)),
                            () -> "Replicas differ at version " + state.version() + ": " + answers);
                }
            }
        }
        return whole;
    }
}
