package io.winnow.stream;

import static java.util.Objects.requireNonNull;

import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.StreamConfig;
import io.winnow.table.config.StreamConfig.StartingPoint;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.StreamClaim;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads some partitions of one table's topic, a step at a time, on one thread.
 *
 * <p>It has no state worth keeping. A batch commits only if the table's offsets are still those that it was read from,
 * so on any failure or surprise the consumer drops what it has read, and starts again from what the table says.
 */
public final class TableConsumer implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(TableConsumer.class);
    private static final Duration SYNC_PAUSE = Duration.ofMillis(500);
    private static final Duration PROBE_PAUSE = Duration.ofSeconds(2);
    private static final Duration POLL_WAIT = Duration.ofMillis(100);
    private static final Duration FIRST_RETRY = Duration.ofMillis(250);
    private static final Duration LAST_RETRY = Duration.ofSeconds(4);

    /** A changed config or a partition that moves explains a few in a row. More are reported. */
    private static final int USUAL_REFUSALS = 5;

    public record Identity(TableName table, String tableId, String server) {}

    /** @param folder scratch space */
    public record Surroundings(Ledger ledger, Function<StreamConfig, Topic> topics, Path folder, InstantSource clock) {}

    /** A batch belongs to one of these. */
    private record Position(StreamClaim claim, Map<Integer, Long> offsets) {}

    private final Identity identity;
    private final Surroundings around;
    private final OpenBatch.Limits limits;

    /** Kept until an operator acts: a log that was cut back may grow past the offset again, with other messages. */
    private final SortedMap<Integer, Long> outOfRange = new TreeMap<>();

    private Ledger.@Nullable Assignment assignment;
    private Ledger.@Nullable Definitions definitions;
    private @Nullable Topic topic;
    private @Nullable Position position;
    private @Nullable OpenBatch batch;
    private Set<Integer> partitions = Set.of();
    private Map<Integer, Long> ends = Map.of();
    private @Nullable Problem topicProblem;
    private @Nullable Problem readProblem;
    private @Nullable Instant syncedAt;
    private @Nullable Instant probedAt;
    /** Since when messages may have waited for the last commit; null once a fetch has followed it. */
    private @Nullable Instant busySince;

    private Duration retry = FIRST_RETRY;
    private int refusals;

    public TableConsumer(Identity identity, Surroundings around) {
        this(identity, around, OpenBatch.Limits.DEFAULT);
    }

    TableConsumer(Identity identity, Surroundings around, OpenBatch.Limits limits) {
        this.identity = identity;
        this.around = around;
        this.limits = limits;
    }

    /**
     * @param assigned the partitions that are this consumer's now
     * @return how long to wait before the next step
     */
    public Duration step(Set<Integer> assigned) throws IOException {
        if (!assigned.equals(partitions)) {
            partitions = Set.copyOf(assigned);
            syncedAt = null;
            probedAt = null;
        }
        try {
            if (isDue(syncedAt, SYNC_PAUSE)) {
                sync();
            }
            if (isDue(probedAt, PROBE_PAUSE)) {
                probe();
                return Duration.ZERO;
            }
            return read();
        } catch (IOException | RuntimeException | Error e) {
            forget();
            syncedAt = null;
            return failed(e);
        }
    }

    private Duration failed(Throwable failure) {
        ErrorCode code = failure instanceof WinnowException known ? known.code() : null;
        if (code == ErrorCode.NOT_FOUND || (code == ErrorCode.COMMIT_REFUSED && ++refusals <= USUAL_REFUSALS)) {
            LOG.debug("{} reads again: {}", identity.table(), failure.getMessage());
            return FIRST_RETRY;
        }
        Problem problem = failure instanceof TopicException ofTopic
                ? ofTopic.problem()
                : new Problem(
                        Problem.Code.COMMIT_FAILED,
                        "%s cannot commit what it reads, and keeps trying; see its log. %s"
                                .formatted(identity.server(), code == null ? failure : failure.getMessage()));
        log(problem, readProblem, code == null && !(failure instanceof TopicException) ? failure : null);
        readProblem = problem;
        Duration wait = retry;
        retry = Collections.min(List.of(retry.multipliedBy(2), LAST_RETRY));
        return wait;
    }

    private void sync() throws IOException {
        StreamClaim before = assignment == null ? null : assignment.claim();
        List<Problem> problems = new ArrayList<>();
        Stream.of(topicProblem, readProblem).filter(Objects::nonNull).distinct().forEach(problems::add);
        outOfRange.keySet().retainAll(partitions);
        // The offsets of a topic that has gone are no second problem.
        if (isReadable()) {
            outOfRange.forEach(
                    (partition, offset) -> problems.add(Problem.outOfRange(identity.table(), partition, offset)));
        }
        Set<Integer> consuming = assignment == null || readProblem != null
                ? Set.of()
                : Set.copyOf(wanted(assignment).offsets().keySet());
        Ledger.Assignment next = around.ledger()
                .sync(new Ledger.Report(
                        identity.table(),
                        identity.tableId(),
                        identity.server(),
                        before,
                        partitions,
                        consuming,
                        ends,
                        problems));
        if (next.definitions() != null) {
            closeTopic();
            definitions = next.definitions();
        }
        if (before == null || before.generation() != next.claim().generation()) {
            outOfRange.clear();
        }
        if (!next.claim().equals(before)) {
            recovered();
            topicProblem = null;
            ends = Map.of();
            probedAt = null;
        }
        assignment = next;
        syncedAt = around.clock().instant();
    }

    /** Looks at the topic, even while paused, and has the result reported at once if it is news. */
    private void probe() {
        Problem before = topicProblem;
        boolean first = probedAt == null;
        try {
            topicProblem = examine(requireNonNull(assignment));
        } catch (TopicException e) {
            topicProblem = e.problem();
            ends = Map.of();
        }
        if (topicProblem != null) {
            log(topicProblem, before, null);
        }
        if (first || !Objects.equals(before, topicProblem)) {
            syncedAt = null;
        }
        probedAt = around.clock().instant();
    }

    /** Returns a problem that leaves the other partitions readable, and throws any other. */
    private @Nullable Problem examine(Ledger.Assignment given) {
        StreamSteps.Found stored = given.stored();
        if (given.pending() != null) {
            tell(Starts.find(topic(), given.pending(), stored));
            ends = Map.of();
            return null;
        }
        Topic.Description description = checkedTopic();
        if (description.partitions() > requireNonNull(stored).offsets().size()) {
            Map<Integer, Long> zeros = new TreeMap<>();
            description.numbers().forEach(partition -> zeros.put(partition, 0L));
            tell(new StreamSteps.Found(description.id(), zeros));
        }
        List<Integer> own =
                description.numbers().stream().filter(partitions::contains).toList();
        ends = topic().offsets(own, StartingPoint.LARGEST);
        List<Integer> silent =
                own.stream().filter(partition -> !ends.containsKey(partition)).toList();
        return silent.isEmpty() ? null : Problem.leaderless(silent);
    }

    private void tell(StreamSteps.Found found) {
        around.ledger().found(new Ledger.Finding(requireNonNull(assignment).claim(), found));
        syncedAt = null;
    }

    /** An id is never used again, so one that still holds after a read shows that all of it came from that topic. */
    private Topic.Description checkedTopic() {
        Topic.Description description = topic().describe();
        if (!description
                .id()
                .equals(requireNonNull(requireNonNull(assignment).stored()).topicId())) {
            throw new TopicException(Problem.replaced(identity.table(), stream().topic()), null);
        }
        return description;
    }

    private Duration read() throws IOException {
        Position wanted = wanted(requireNonNull(assignment));
        if (wanted.offsets().isEmpty()) {
            forget();
            readProblem = null;
            return POLL_WAIT;
        }
        if (!wanted.equals(position)) {
            forget();
            topic().seek(wanted.offsets());
            position = wanted;
        }
        Topic.Fetched fetched = topic().poll(POLL_WAIT);
        Instant waitingSince = waitingSince();
        busySince = null;
        fetched.outOfRange().forEach((partition, offset) -> {
            log(Problem.outOfRange(identity.table(), partition, offset), null, null);
            outOfRange.put(partition, offset);
            syncedAt = null;
        });
        if (!fetched.next().isEmpty()) {
            if (batch == null) {
                batch = new OpenBatch(requireNonNull(definitions), around.folder(), waitingSince);
            }
            batch.add(fetched);
        }
        if (batch == null) {
            if (ends.entrySet().stream().allMatch(end -> isRead(wanted.offsets(), end))) {
                recovered();
            }
        } else if (!fetched.outOfRange().isEmpty() || isRipe(batch, wanted)) {
            commit(batch, wanted);
        }
        return Duration.ZERO;
    }

    /**
     * The wait for the last commit counts towards the next interval, or a message would wait for two commits. It counts
     * for half of it at most, so that slow commits do not make for tiny batches.
     */
    private Instant waitingSince() {
        Instant now = around.clock().instant();
        return busySince == null
                ? now
                : Collections.max(List.of(busySince, now.minusMillis(stream().commitIntervalMs() / 2)));
    }

    private Position wanted(Ledger.Assignment given) {
        Map<Integer, Long> offsets = new TreeMap<>();
        if (given.stored() != null && given.pending() == null && !given.paused() && isReadable()) {
            offsets.putAll(given.stored().offsets());
            offsets.keySet()
                    .removeIf(partition -> !partitions.contains(partition) || outOfRange.containsKey(partition));
        }
        return new Position(given.claim(), offsets);
    }

    /** A partition without a leader does not stop those that have one. */
    private boolean isReadable() {
        return topicProblem == null || !ends.isEmpty();
    }

    private boolean isRipe(OpenBatch open, Position from) {
        if (open.isFull(limits)
                || isDue(open.openedAt(), Duration.ofMillis(stream().commitIntervalMs()))) {
            return true;
        }
        Map<Integer, Long> reached = new HashMap<>(from.offsets());
        reached.putAll(open.next());
        return requireNonNull(assignment).commitAt().stream()
                .anyMatch(through -> through.entrySet().stream().allMatch(end -> isRead(reached, end))
                        && !through.entrySet().stream().allMatch(end -> isRead(from.offsets(), end)));
    }

    /** A partition that is not being read is nothing to wait for. */
    private static boolean isRead(Map<Integer, Long> offsets, Map.Entry<Integer, Long> end) {
        return offsets.getOrDefault(end.getKey(), Long.MAX_VALUE) >= end.getValue();
    }

    private void commit(OpenBatch open, Position from) throws IOException {
        busySince = around.clock().instant();
        StreamBatch finished = open.finish(from.claim(), from.offsets());
        checkedTopic();
        around.ledger().commit(finished);
        Map<Integer, Long> reached = new TreeMap<>(from.offsets());
        reached.putAll(open.next());
        forget();
        position = new Position(from.claim(), reached);
        syncedAt = null;
        recovered();
    }

    private void recovered() {
        readProblem = null;
        retry = FIRST_RETRY;
        refusals = 0;
    }

    /** The next read starts from the table's offsets. */
    private void forget() throws IOException {
        OpenBatch open = batch;
        batch = null;
        position = null;
        if (open != null) {
            open.close();
        }
    }

    /** A clock that was set back holds nothing up. */
    private boolean isDue(@Nullable Instant last, Duration pause) {
        return last == null
                || Duration.between(last, around.clock().instant()).abs().compareTo(pause) >= 0;
    }

    private void log(Problem problem, @Nullable Problem before, @Nullable Throwable cause) {
        if (!problem.equals(before) && !Thread.currentThread().isInterrupted()) {
            LOG.warn("{}: {}", identity.table(), problem.message(), cause);
        }
    }

    private StreamConfig stream() {
        return requireNonNull(requireNonNull(definitions).config().ingestion().stream());
    }

    private Topic topic() {
        if (topic == null) {
            topic = around.topics().apply(stream());
        }
        return topic;
    }

    private void closeTopic() throws IOException {
        Topic open = topic;
        topic = null;
        try (open) {
            forget();
        }
    }

    @Override
    public void close() throws IOException {
        closeTopic();
    }
}
