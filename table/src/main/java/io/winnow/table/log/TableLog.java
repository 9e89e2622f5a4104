package io.winnow.table.log;

import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.Commit;
import io.winnow.table.commit.Decision;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Twins;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one committer of a log. Whichever caller holds the lock decides all waiting commits in turn, each against those
 * before it, and stores them as one file: proposal, pointer, winner's mark. Only then does anyone see them.
 */
public final class TableLog {
    private static final Logger LOG = LoggerFactory.getLogger(TableLog.class);
    private static final Duration DAMAGE_PAUSE = Duration.ofSeconds(3);
    private static final int MIN_COMMITS_PER_MANIFEST = 100;

    private final String name;
    private final DeepStore store;
    private final Pointers pointers;
    private final Clock clock;
    private final Queue<Pending> waiting = new ConcurrentLinkedQueue<>();
    private final Set<Pin> pins = new HashSet<>();
    private final Object committer = new Object();
    private final ReentrantLock manifestWriter = new ReentrantLock();

    private @Nullable WinnowException damage;
    private Instant damagedAt = Instant.EPOCH;
    private volatile @Nullable WinnowException failedLoad;

    /** Null until loaded, and again after a commit whose outcome is unknown. */
    private volatile @Nullable Head head;

    private volatile long manifestVersion;

    private record Head(Pointer pointer, LogState state) {}

    private record Pending(Decision decision, CompletableFuture<Committed> outcome) {}

    /** The pointer must exist. Nothing is read until the log is first used. */
    public TableLog(String name, DeepStore store, Pointers pointers, Clock clock) {
        this.name = name;
        this.store = store;
        this.pointers = pointers;
        this.clock = clock;
    }

    public String name() {
        return name;
    }

    /** The latest state, which includes every acknowledged commit. */
    public LogState state() {
        return head().state();
    }

    /** The latest state if it is at hand. Unlike {@link #state()}, this cannot fail. */
    public Optional<LogState> knownState() {
        return Optional.ofNullable(head).map(Head::state);
    }

    public Pin pin() {
        // A load may take long, and callers that queued for the pins would each try their own.
        head();
        synchronized (pins) {
            Pin pin = new Pin(state(), this::release);
            pins.add(pin);
            return pin;
        }
    }

    /** No pin, open now or made later, is below this version. */
    public long oldestPinnedVersion() {
        synchronized (pins) {
            return pins.stream().mapToLong(pin -> pin.state().version()).min().orElse(state().version());
        }
    }

    /**
     * Returns once the commit is durable.
     *
     * @throws WinnowException {@code OUTCOME_UNKNOWN} if it may have taken effect; with any other code it has not
     */
    public Committed commit(Decision decision) {
        Pending pending = new Pending(decision, new CompletableFuture<>());
        waiting.add(pending);
        synchronized (committer) {
            if (!pending.outcome().isDone()) {
                commitWaiting();
            }
        }
        Committed committed;
        try {
            committed = pending.outcome().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        if (!committed.changes().isEmpty()) {
            writeManifestIfDue();
        }
        return committed;
    }

    /** How many commits a load would replay. */
    public long commitsSinceManifest() {
        return Math.max(0, state().version() - manifestVersion);
    }

    /** A manifest costs as much as the state is large, so a larger state gets one less often. */
    public static int commitsPerManifest(LogState state) {
        int entries = state.retired().size()
                + state.receipts().size()
                + state.tables().values().stream()
                        .mapToInt(table ->
                                table.segments().size() + table.cursors().size())
                        .sum()
                + state.tasks().values().stream()
                        .mapToInt(task -> task.subtasks().size())
                        .sum();
        return Math.max(MIN_COMMITS_PER_MANIFEST, entries / 10);
    }

    /** Stores the latest state whole, unless a manifest has it already. Commits go on meanwhile. */
    public void writeManifest() throws IOException {
        manifestWriter.lock();
        try {
            LogState state = state();
            if (manifestVersion < state.version()) {
                putManifest(state);
            }
        } finally {
            manifestWriter.unlock();
        }
    }

    private void release(Pin pin) {
        synchronized (pins) {
            pins.remove(pin);
        }
    }

    private void commitWaiting() {
        List<Pending> batch = new ArrayList<>();
        for (Pending next = waiting.poll(); next != null; next = waiting.poll()) {
            batch.add(next);
        }
        try {
            Head base = head();
            LogState state = base.state();
            List<Commit> commits = new ArrayList<>();
            // Refusals wait too: they were decided against commits that may yet fail.
            List<Runnable> answers = new ArrayList<>();
            for (Pending pending : batch) {
                try {
                    Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
                    List<Change> changes = pending.decision().decide(state, now);
                    if (!changes.isEmpty()) {
                        Commit commit = Commit.after(state, Ambient.newId().toString(), now, changes);
                        state = commit.applyTo(state);
                        commits.add(commit);
                    }
                    Committed committed = new Committed(state, changes);
                    answers.add(() -> pending.outcome().complete(committed));
                } catch (RuntimeException refusal) {
                    answers.add(() -> pending.outcome().completeExceptionally(refusal));
                }
            }
            if (!commits.isEmpty()) {
                store(base, commits, state);
            }
            answers.forEach(Runnable::run);
        } catch (RuntimeException | Error failure) {
            batch.forEach(pending -> pending.outcome().completeExceptionally(failure));
        }
    }

    private void store(Head base, List<Commit> commits, LogState state) {
        Commit first = commits.get(0);
        String proposal = state.layout().proposal(first.version(), first.id());
        byte[] content = CommitFile.FORMAT.encode(new CommitFile(commits));
        try {
            store.put(proposal, content);
        } catch (IOException e) {
            throw new WinnowException(
                    ErrorCode.NOT_READY,
                    "Cannot write to the deep store, so nothing was committed: " + e + ". Try again.",
                    e);
        }
        Pointer pointer = new Pointer(state.logId(), state.version(), proposal);
        // From here, only a reload can tell what happened if anything fails.
        Head next = null;
        try {
            if (!pointers.compareAndSet(name, base.pointer(), pointer)) {
                throw new IOException("another controller has taken over");
            }
            String winner = state.layout().winner(first.version());
            if (!store.putIfAbsent(winner, content) && !Arrays.equals(store.read(winner), content)) {
                throw new IOException("the deep store already holds another version " + first.version());
            }
            next = new Head(pointer, state);
        } catch (IOException e) {
            throw new WinnowException(
                    ErrorCode.OUTCOME_UNKNOWN,
                    "The commit to %s may or may not have taken effect: %s. Send it again; for rows, with the same Idempotency-Key."
                            .formatted(name, e.getMessage()),
                    e);
        } finally {
            head = next;
        }
    }

    /** Only the one caller that finds it due waits for it. Its commit stands, whatever fails here. */
    private void writeManifestIfDue() {
        if (!manifestWriter.tryLock()) {
            return;
        }
        try {
            // A load replays whole files, so it must be the head's state, and not one from the middle of a batch.
            LogState state = knownState().orElse(null);
            if (state != null && state.version() - manifestVersion >= commitsPerManifest(state)) {
                putManifest(state);
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("Cannot write a manifest of {}; the next commit will try again", name, e);
        } finally {
            manifestWriter.unlock();
        }
    }

    private void putManifest(LogState state) throws IOException {
        Twins.put(store, state.layout().manifest(state.version()), LogLoader.MANIFEST.encode(state));
        manifestVersion = state.version();
    }

    private Head head() {
        Head current = head;
        if (current != null) {
            return current;
        }
        WinnowException failedBefore = failedLoad;
        synchronized (committer) {
            current = head;
            if (current == null) {
                // Those who waited for a load share its failure, or each would wait for a silent store in turn.
                WinnowException failed = failedLoad;
                if (failed != null && !failed.equals(failedBefore)) {
                    throw failed;
                }
                current = load();
                head = current;
            }
            return current;
        }
    }

    /** Every loop asks for every log several times a second, and damage does not heal by itself. */
    private Head load() {
        if (damage != null && clock.instant().isBefore(damagedAt.plus(DAMAGE_PAUSE))) {
            throw damage;
        }
        try {
            Pointer pointer = pointers.read(name).orElseThrow(() -> new IOException("ZooKeeper has no pointer for it"));
            LogLoader.Loaded loaded = loadAt(pointer);
            manifestVersion = loaded.manifestVersion();
            return new Head(pointer, loaded.state());
        } catch (WinnowException e) {
            damage = e;
            damagedAt = clock.instant();
            throw e;
        } catch (IOException e) {
            WinnowException failure = new WinnowException(
                    ErrorCode.NOT_READY, "Cannot load " + name + ": " + e.getMessage() + ". Try again.", e);
            failedLoad = failure;
            throw failure;
        }
    }

    /** A later leader may commit and sweep during a load, and what is then missing or ahead is no damage. */
    private LogLoader.Loaded loadAt(Pointer pointer) throws IOException {
        try {
            return LogLoader.load(store, pointer);
        } catch (WinnowException e) {
            if (e.code() == ErrorCode.DAMAGED_STORE && !pointers.read(name).equals(Optional.of(pointer))) {
                throw new IOException("another controller has committed to it meanwhile", e);
            }
            throw e;
        }
    }
}
