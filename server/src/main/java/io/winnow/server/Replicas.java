package io.winnow.server;

import io.winnow.cluster.Loop;
import io.winnow.cluster.Scratch;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.server.fold.IndexMemory;
import io.winnow.server.fold.Validity;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The partitions that are online here, and the background work that keeps them up with their logs. */
final class Replicas implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Replicas.class);

    private static final int PARTITIONS_ASKED_AT_ONCE = 16;

    private final Path folder;
    private final Sources sources;
    private final IndexMemory memory;
    private final Map<PartitionId, Replica> online = new ConcurrentHashMap<>();
    private final Set<PartitionId> queued = ConcurrentHashMap.newKeySet();
    private final Map<PartitionId, String> lastFailure = new ConcurrentHashMap<>();
    private final ExecutorService workers;

    /** Apart from the workers, which a large partition's load may hold for minutes. */
    private final ExecutorService askers;

    Replicas(Path folder, Sources sources, IndexMemory memory) {
        this(
                folder,
                sources,
                memory,
                Executors.newFixedThreadPool(
                        Math.max(4, Runtime.getRuntime().availableProcessors()), Loop.threads("fold")),
                Executors.newFixedThreadPool(PARTITIONS_ASKED_AT_ONCE, Loop.threads("ask")));
    }

    Replicas(Path folder, Sources sources, IndexMemory memory, ExecutorService workers, ExecutorService askers) {
        this.workers = workers;
        this.askers = askers;
        this.folder = folder;
        this.sources = sources;
        this.memory = memory;
    }

    /** Returns at once. Requests that come before the partition is loaded wait for it. */
    void open(PartitionId id) {
        maintain(online.computeIfAbsent(id, absent -> new Replica(id, folder, sources, memory.newShare())));
    }

    /** Keeps the local copies, since the partition may come back. */
    void suspend(PartitionId id) {
        Replica gone = online.remove(id);
        if (gone != null) {
            gone.memory().release();
        }
        lastFailure.remove(id);
    }

    /** Deletes the local copies of every partition that Helix no longer wants here. */
    void deleteCopies(Predicate<PartitionId> unwanted) throws IOException {
        try (Stream<Path> folders = Files.list(Files.createDirectories(folder))) {
            for (Path copies : folders.filter(Files::isDirectory).toList()) {
                PartitionId id = HelixNames.partitionOf(copies.getFileName().toString());
                if (!online.containsKey(id) && unwanted.test(id)) {
                    Scratch.delete(copies);
                }
            }
        }
    }

    Replica get(PartitionId id) {
        Replica replica = online.get(id);
        if (replica == null) {
            throw new WinnowException(ErrorCode.NOT_READY, "This server does not have " + id + " online.");
        }
        return replica;
    }

    /** @param tableId null for whichever table has the name */
    List<Replica> ofTable(String tableName, @Nullable String tableId) {
        return online.values().stream()
                .filter(replica -> replica.id().table().name().toString().equals(tableName))
                .filter(replica -> tableId == null || replica.id().table().id().equals(tableId))
                .sorted(Comparator.comparingInt(replica -> replica.id().partition()))
                .toList();
    }

    /** Each may have to catch up and store a snapshot first. Side by side, their snapshots share a commit. */
    <T> List<T> askEach(List<Replica> partitions, Function<Replica, T> question) {
        if (partitions.size() == 1) {
            return List.of(question.apply(partitions.get(0)));
        }
        try {
            List<T> answers = new ArrayList<>();
            for (Future<T> answer : askers.invokeAll(partitions.stream()
                    .<Callable<T>>map(replica -> () -> question.apply(replica))
                    .toList())) {
                answers.add(answer.get());
            }
            return answers;
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WinnowException(ErrorCode.NOT_READY, "The server is stopping.", e);
        } catch (RejectedExecutionException | CancellationException e) {
            throw new WinnowException(ErrorCode.NOT_READY, "The server is stopping.", e);
        }
    }

    Map<PartitionId, Validity> folded() {
        Map<PartitionId, Validity> folded = new HashMap<>();
        online.forEach((id, replica) -> replica.known().ifPresent(validity -> folded.put(id, validity)));
        return folded;
    }

    Map<PartitionId, Long> indexBytes() {
        Map<PartitionId, Long> bytes = new HashMap<>();
        online.forEach((id, replica) -> bytes.put(id, replica.memory().bytes()));
        return bytes;
    }

    /** One request tells which partitions have work, however many are idle. */
    void tail() {
        // In an order that does not depend on hashes, so that a simulated history can be replayed.
        List<Replica> replicas = online.values().stream()
                .sorted(Comparator.comparing(
                                (Replica replica) -> replica.id().table().id())
                        .thenComparingInt(replica -> replica.id().partition()))
                .toList();
        if (!replicas.isEmpty()) {
            Set<PartitionId> behind = Set.copyOf(sources.controller()
                    .behind(replicas.stream().map(Replica::position).toList()));
            for (Replica replica : replicas) {
                if (behind.contains(replica.id())) {
                    maintain(replica);
                } else {
                    replica.settle();
                }
            }
        }
    }

    /** Whether or not the partition is online here. */
    Path copyOf(PartitionId partition, UUID segmentId) {
        return LocalCopies.path(folder, partition, segmentId);
    }

    private void maintain(Replica replica) {
        PartitionId id = replica.id();
        if (queued.add(id)) {
            workers.execute(() -> {
                try {
                    replica.maintain();
                    lastFailure.remove(id);
                } catch (IOException | RuntimeException e) {
                    boolean deleted = e instanceof WinnowException known && known.code() == ErrorCode.NOT_FOUND;
                    if (!deleted
                            && online.get(id) == replica
                            && !e.toString().equals(lastFailure.put(id, e.toString()))) {
                        LOG.warn(
                                "Cannot bring {} up to date, and will try again: {}",
                                id,
                                e.getMessage(),
                                e instanceof WinnowException ? null : e);
                    }
                } finally {
                    queued.remove(id);
                }
            });
        }
    }

    @Override
    public void close() {
        online.clear();
        workers.shutdownNow();
        askers.shutdownNow().forEach(unasked -> ((Future<?>) unasked).cancel(false));
    }
}
