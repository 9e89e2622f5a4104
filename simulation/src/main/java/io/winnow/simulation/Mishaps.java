package io.winnow.simulation;

import static java.util.Objects.requireNonNull;

import io.winnow.controller.integrity.Abandonment;
import io.winnow.spi.data.TableType;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.log.CommitFile;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.Recovery;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.Layout;
import io.winnow.table.store.Twins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Faults that come from outside any call, and their mending. */
record Mishaps(Cluster cluster, World world, Disk disk) {
    Mishaps(Cluster cluster) {
        this(cluster, cluster.world, cluster.disk);
    }

    /** Replaces what has died. The session of a paused process may expire meanwhile. */
    void heal() throws IOException {
        Actor leader = cluster.leader().actor;
        if (leader.dead || (!leader.answers() && world.dice.chance(0.5))) {
            world.count(leader.dead ? "dead leader replaced" : "paused leader replaced");
            cluster.elect();
        }
        for (int index = 0; index < 2; index++) {
            if (cluster.helix.servers.get(index).actor.dead) {
                cluster.restartServer(index, world.dice.chance(0.6));
            }
            MinionNode minion = cluster.helix.minions.get(index);
            if (minion.actor.dead) {
                cluster.restartMinion(index);
            } else if (!minion.actor.answers() && world.dice.chance(0.5)) {
                world.fault("expired session", minion.actor.name);
                minion.session = Ambient.newId().toString();
            }
        }
        disk.full &= world.dice.chance(0.5);
    }

    void strike() throws IOException {
        switch (world.dice.between(0, 10)) {
            case 0 -> cluster.elect();
            case 1, 2 -> cluster.restartServer(world.dice.between(0, 1), world.dice.chance(0.5));
            case 3 -> disk.full = true;
            case 4 -> loseZooKeeper();
            case 5 -> spoilCopy();
            case 6 -> spoilAmong(Stream.of(anyButSegmentOrSnapshot()).filter(this::hasSoundTwin));
            case 7 -> spoilAmong(snapshotsWithFallback());
            case 8 -> loseSegment();
            default -> spoilAmong(cluster.witness.needed().stream().filter(file -> file.endsWith(".parquet")));
        }
    }

    /** An operator restores what the table's status names, and nothing else. */
    void restoreNamedDamage() {
        for (TableState table : cluster.witness.state().tables().values()) {
            for (Segment segment : table.damaged()) {
                if (disk.spoilt.containsKey(segment.file())) {
                    world.fault("restored from a backup", segment.file());
                    disk.write(segment.file(), disk.asWritten(segment.file()));
                }
            }
        }
    }

    /** Or the operator has no backup, and gives the segment up. */
    void abandonNamedDamage() {
        TableState table = cluster.witness.state().table(TableType.REALTIME);
        if (!table.damaged().isEmpty() && cluster.scenario.kind() != TableKind.ROLLED_UP) {
            String name = world.dice.among(table.damaged()).name();
            cluster.onLeader(
                    null,
                    "abandons " + name,
                    leader -> new Abandonment(leader.repairs, leader.planner.counts())
                            .abandon(leader.log(), List.of(table), name));
        }
    }

    /** Every copy of one segment at once. */
    private void loseSegment() throws IOException {
        List<Segment> live = cluster.witness.state().table(TableType.REALTIME).segmentsInOrder();
        if (live.isEmpty() || cluster.helix.servers.stream().anyMatch(server -> server.actor.pauses > 0)) {
            return;
        }
        Segment segment = world.dice.among(live);
        spoilAmong(Stream.of(segment.file()));
        for (ServerNode server : cluster.helix.servers) {
            for (Path copy : copiesOn(server)) {
                if (copy.endsWith(segment.id() + ".parquet")) {
                    Files.delete(copy);
                }
            }
        }
        cluster.repair();
    }

    private static List<Path> copiesOn(ServerNode server) throws IOException {
        try (Stream<Path> files = Files.walk(Files.createDirectories(server.folder))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private void spoilAmong(Stream<String> files) {
        List<String> sound = files.filter(disk::isSound).toList();
        if (!sound.isEmpty()) {
            disk.spoil(world.dice.among(sound));
        }
    }

    private String anyButSegmentOrSnapshot() {
        String folder = world.dice.among(List.of("/log/", "/log/", "/moves/", "/manifests/"));
        List<String> keys =
                disk.files.keySet().stream().filter(key -> key.contains(folder)).toList();
        return keys.isEmpty() ? folder : world.dice.among(keys);
    }

    private boolean hasSoundTwin(String key) {
        if (key.endsWith(".commit")) {
            CommitFile file = CommitFile.FORMAT.decode(disk.asWritten(key), key);
            return disk.isSound(file.proposal(cluster.witness.state().layout()));
        }
        if (key.endsWith(".proposal")) {
            return disk.isSound(winner(key));
        }
        return disk.isSound(key.equals(Twins.originalOf(key)) ? Twins.copyOf(key) : Twins.originalOf(key));
    }

    private String winner(String proposal) {
        return cluster.witness
                .state()
                .layout()
                .winner(Layout.versionOf(proposal).orElseThrow());
    }

    private Stream<String> snapshotsWithFallback() {
        return cluster.witness.state().tables().values().stream()
                .flatMap(table -> table.partitions().values().stream())
                .map(partition ->
                        partition.snapshots().stream().map(SnapshotRef::file).toList())
                .filter(files -> files.stream().allMatch(disk::isSound))
                .flatMap(List::stream);
    }

    private void spoilCopy() throws IOException {
        ServerNode server = world.dice.among(cluster.helix.servers);
        List<Path> copies = copiesOn(server);
        if (server.actor.pauses == 0 && !copies.isEmpty()) {
            Path copy = world.dice.among(copies);
            world.fault("damaged copy", server.actor.name);
            Files.write(copy, disk.flipped(Files.readAllBytes(copy)));
        }
    }

    /** Only while the last commit is marked: one that is not was never acknowledged, and recovery leaves it out. */
    private void loseZooKeeper() throws IOException {
        Pointer before = requireNonNull(cluster.coordinator.pointer);
        String proposal = before.proposal();
        if (proposal == null || !disk.isSound(winner(proposal))) {
            return;
        }
        world.fault("lost ZooKeeper", "at version " + before.version());
        double rate = world.faultRate;
        world.faultRate = 0;
        cluster.coordinator.pointer = null;
        Actor tool = new Actor("recover", false);
        Recovery recovery = new Recovery(disk.seenBy(tool), cluster.coordinator.beginTerm(tool), Set.of());
        Recovery.Step step = recovery.plan().get(0);
        Pointer after = step.to();
        world.require(
                after != null && after.version() == before.version(),
                () -> "Recovery does not find version " + before.version() + ": " + step.account());
        world.throwIfViolated();
        recovery.apply(step);
        cluster.elect();
        world.faultRate = rate;
    }
}
