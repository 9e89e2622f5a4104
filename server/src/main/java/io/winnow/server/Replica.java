package io.winnow.server;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.Loop;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.Feed;
import io.winnow.cluster.wire.KeyLookup;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.server.fold.IndexMemory;
import io.winnow.server.fold.PartitionFold;
import io.winnow.server.fold.Validity;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.config.Schema;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import io.winnow.table.validity.SparseSnapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This server's copy of one partition. One thread at a time folds; any number read the {@link History}. */
final class Replica {
    private static final Logger LOG = LoggerFactory.getLogger(Replica.class);
    private static final Duration SNAPSHOT_INTERVAL = Duration.ofSeconds(2);
    private static final Duration DAMAGE_PAUSE = Duration.ofSeconds(3);
    private static final Duration REQUEST_WAIT = Duration.ofSeconds(5);

    private final PartitionId id;
    private final ControllerClient controller;
    private final LocalCopies copies;
    private final IndexMemory.Share memory;
    private final ReentrantLock folding = new ReentrantLock();
    private @Nullable PartitionFold fold;
    private @Nullable Schema schema;
    private long snapshotAtNanos = Ambient.nanoTime() - SNAPSHOT_INTERVAL.toNanos();
    private @Nullable WinnowException damage;
    private long damagedAtNanos;

    private volatile @Nullable History history;

    Replica(PartitionId id, Path root, Sources sources, IndexMemory.Share memory) {
        this.id = id;
        this.controller = sources.controller();
        this.copies = new LocalCopies(id, root, sources);
        this.memory = memory;
    }

    PartitionId id() {
        return id;
    }

    IndexMemory.Share memory() {
        return memory;
    }

    Feed.Position position() {
        History known = history;
        return new Feed.Position(id, known == null ? Feed.Position.NOTHING : known.folded());
    }

    /** Whatever has been folded so far. It never waits. */
    Optional<Validity> known() {
        return Optional.ofNullable(history).map(History::latest);
    }

    Path copyOf(Segment segment) {
        return copies.path(segment);
    }

    /** The bitmaps of exactly this version. */
    Snapshot at(long version) {
        return reached(version)
                .at(version)
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.VERSION_GONE, "The server has moved past version " + version + " of " + id + "."))
                .snapshot(id.table(), id.partition(), version);
    }

    /** The newest bitmaps, which are at least of this version. */
    Validity latest(long minVersion) {
        return reached(minVersion).latest();
    }

    /** As {@link #latest}, but only once a snapshot that shows as much is in the deep store. */
    Validity durable(long minVersion) {
        History known = reached(minVersion);
        return known.isLatestDurable()
                ? known.latest()
                : historyAfter(this::snapshot).latest();
    }

    /** The index is not kept for past versions, so this answers for the newest that is folded. */
    KeyLookup.Answer holders(KeyLookup lookup) {
        reached(lookup.minVersion());
        return forRequest(() -> {
            if (fold == null || position().folded() < lookup.minVersion()) {
                catchUp();
            }
            // A rebuild starts from a snapshot, and may have been fed by a controller that no longer leads.
            reached(lookup.minVersion());
            return new HeldRows(requireNonNull(fold), requireNonNull(schema), copies).find(lookup);
        });
    }

    /** Folds what is new, and writes a snapshot if one is due. */
    void maintain() throws IOException {
        folding.lock();
        try {
            if (catchUp().wantsSnapshot() && Ambient.nanoTime() - snapshotAtNanos >= SNAPSHOT_INTERVAL.toNanos()) {
                snapshot();
            }
        } finally {
            folding.unlock();
        }
    }

    /** Frees the older results of a partition that has gone quiet. */
    void settle() {
        if (folding.tryLock()) {
            try {
                History known = history;
                history = known == null ? null : known.settled();
            } finally {
                folding.unlock();
            }
        }
    }

    private History reached(long version) {
        History known = history;
        if (known != null && known.folded() >= version) {
            return known;
        }
        known = historyAfter(() -> {
            if (position().folded() < version) {
                catchUp();
            }
        });
        if (known.folded() < version) {
            throw new WinnowException(ErrorCode.NOT_READY, "The log of " + id + " has no version " + version + " yet.");
        }
        return known;
    }

    private interface Locked<T> {
        T get() throws IOException;
    }

    private History historyAfter(Loop.Job job) {
        return forRequest(() -> {
            job.run();
            return requireNonNull(history);
        });
    }

    private <T> T forRequest(Locked<T> job) {
        try {
            if (!folding.tryLock(REQUEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new WinnowException(ErrorCode.NOT_READY, "It is still loading. Try again.");
            }
            try {
                return job.get();
            } finally {
                folding.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WinnowException(ErrorCode.NOT_READY, "The server is stopping.", e);
        } catch (IOException | WinnowException e) {
            boolean damaged = e instanceof WinnowException known && known.code() == ErrorCode.DAMAGED_STORE;
            throw new WinnowException(
                    damaged ? ErrorCode.DAMAGED_STORE : ErrorCode.NOT_READY,
                    "Cannot serve " + id + ": " + e.getMessage(),
                    e);
        }
    }

    /** Damage does not heal by itself, and finding it again may take a whole reload. */
    private Feed catchUp() throws IOException {
        if (damage != null && Ambient.nanoTime() - damagedAtNanos < DAMAGE_PAUSE.toNanos()) {
            throw damage;
        }
        try {
            return foldFeed();
        } catch (WinnowException e) {
            damage = e.code() == ErrorCode.DAMAGED_STORE ? e : null;
            damagedAtNanos = Ambient.nanoTime();
            throw e;
        }
    }

    private Feed foldFeed() throws IOException {
        if (fold == null) {
            // A reload's feed lists every segment, so it is not asked for while the index would be refused again.
            memory.restart();
        }
        Feed feed = controller.feed(fold == null ? new Feed.Position(id, Feed.Position.NOTHING) : position());
        schema = feed.schema();
        copies.noteUnused(feed);
        ParquetRows stored = new ParquetRows(feed, copies, controller);
        if (feed.restart()) {
            restore(feed, stored);
        }
        PartitionFold current = requireNonNull(fold);
        long folded = requireNonNull(history).folded();
        SortedMap<Long, List<Step>> commits = feed.steps().stream()
                .filter(step -> step.version() > folded)
                .collect(Collectors.groupingBy(Step::version, TreeMap::new, Collectors.toList()));
        for (List<Step> steps : commits.values()) {
            foldCommit(current, steps, stored);
        }
        History reached = requireNonNull(history).through(feed.version(), feed.snapshotVersion());
        history = reached;
        copies.deleteUnused(reached.latest().segments());
        return feed;
    }

    /** A commit's steps show together or not at all. */
    private void foldCommit(PartitionFold current, List<Step> steps, ParquetRows stored) throws IOException {
        for (Step step : steps) {
            stored.prepare(step);
        }
        fold = null;
        for (Step step : steps) {
            current.apply(step, stored);
        }
        history = requireNonNull(history).then(current.validity());
        fold = current;
    }

    /** From the newest snapshot that is sound. The journal reaches back to the older one, or else to the start. */
    private void restore(Feed feed, ParquetRows stored) throws IOException {
        fold = null;
        memory.restart();
        copies.distrustAll();
        PartitionFold restored = new PartitionFold(memory);
        for (int index = feed.snapshots().size() - 1; index >= 0; index--) {
            String file = feed.snapshots().get(index).file();
            Snapshot snapshot;
            try {
                snapshot = load(file, feed);
            } catch (WinnowException e) {
                if (e.code() != ErrorCode.DAMAGED_STORE
                        || (index == 0 && feed.snapshots().size() > 1)) {
                    throw e;
                }
                LOG.warn("Rebuilding {} from before this snapshot: {}", id, e.getMessage());
                continue;
            }
            for (SegmentValidity validity : snapshot.segments()) {
                if (!validity.valid().isEmpty()) {
                    stored.copy(validity.segment());
                }
            }
            restored = PartitionFold.restore(snapshot, stored, memory);
            break;
        }
        history = History.startingAt(restored.validity(), feed.snapshotVersion());
        fold = restored;
    }

    private Snapshot load(String file, Feed feed) {
        SparseSnapshot stored = SparseSnapshot.FORMAT.decode(controller.read(file), file);
        return stored.over(feed.segmentsAt(stored.version()))
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.DAMAGED_STORE,
                        "%s is not a snapshot of the segments that the log has at version %d. Restore the folder from one backup."
                                .formatted(file, stored.version())));
    }

    private void snapshot() {
        History known = requireNonNull(history);
        controller.store(SparseSnapshot.of(known.latest().snapshot(id.table(), id.partition(), known.folded())));
        snapshotAtNanos = Ambient.nanoTime();
        history = known.through(known.folded(), known.folded());
    }
}
