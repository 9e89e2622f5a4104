package io.winnow.table.commit;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.TableType;
import io.winnow.table.config.StreamConfig;
import io.winnow.table.config.StreamConfig.StartingPoint;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Rejections;
import io.winnow.table.state.StreamClaim;
import io.winnow.table.state.StreamState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The commits by which a table follows its topic. */
public record StreamSteps(TableRef table) {
    /**
     * What a broker said of a topic.
     *
     * @param offsets where each partition starts
     */
    public record Found(String topicId, Map<Integer, Long> offsets) {
        public Found {
            offsets = Collections.unmodifiableMap(new TreeMap<>(offsets));
        }

        /** Where the table stands now; null before its first start. */
        public static @Nullable Found storedIn(@Nullable TableState table) {
            StreamState stream = table == null ? null : table.upkeep().stream();
            return table == null || stream == null || stream.topicId() == null
                    ? null
                    : new Found(stream.topicId(), stream.offsets(table));
        }
    }

    /** Whether a table that is written with this stream needs new offsets. It keeps those that it has for the topic. */
    public static boolean needsStart(@Nullable TableState before, StreamConfig config) {
        StreamState stream = before == null ? null : before.upkeep().stream();
        return stream == null || !stream.topic().equals(config.topic()) || stream.pending() != null;
    }

    /**
     * Goes with a table write that {@link #needsStart}.
     *
     * @param found null if the broker could not say which offsets the point means
     */
    public static Change open(@Nullable TableState before, String topic, StartingPoint point, @Nullable Found found) {
        StreamState old = before == null ? null : before.upkeep().stream();
        StreamState next = old == null
                ? new StreamState(topic, 0, point, null, 0, null, List.of())
                : old.topic().equals(topic) ? old.restarted(point) : old.switchedTo(topic, point);
        return found == null ? annotate(next) : started(next, found, 0);
    }

    /** Settles a pending start, or takes on the partitions that a topic has gained. A repeat changes nothing. */
    public static Decision found(StreamClaim claim, Found found) {
        return (state, now) -> {
            StreamState stream = held(state, claim);
            if (stream.pending() != null) {
                return List.of(started(stream, found, 0));
            }
            return found.topicId().equals(stream.topicId()) && found.offsets().size() > stream.partitions()
                    ? List.of(started(stream, found, stream.partitions()))
                    : List.of();
        };
    }

    /** Puts another point in the place of one that is still pending. */
    public static Decision defer(StreamClaim claim, StartingPoint point) {
        return (state, now) -> {
            StreamState stream = held(state, claim);
            return stream.pending() == null || stream.pending().equals(point)
                    ? List.of()
                    : List.of(annotate(stream.restarted(point)));
        };
    }

    /** A batch's rows and offsets. The append may be for a later epoch than the claim. */
    public static Decision batch(StreamClaim claim, AppendRows append) {
        return (state, now) -> {
            StreamState stream = held(state, new StreamClaim(append.table(), claim.edit(), claim.generation()));
            if (stream.pause() != null || stream.pending() != null) {
                throw Checks.refused("Table " + claim.table().name() + " is not consuming");
            }
            return append.decide(state, now);
        };
    }

    /** Adds a file of rejected messages to a batch, so that they are kept if and only if their offsets are passed. */
    public static Decision rejecting(Decision batch, Rejections.@Nullable File rejected) {
        return (state, now) -> {
            List<Change> changes = new ArrayList<>(batch.decide(state, now));
            if (rejected != null) {
                Checks.aboveFloor(state, rejected.key());
                changes.add(new Change.AnnotateRejections(TableType.REALTIME, rejected, 0));
            }
            return changes;
        };
    }

    public Decision pause(@Nullable String comment) {
        return (state, now) -> {
            StreamState stream = stream(state);
            return stream.pause() != null
                    ? List.of()
                    : List.of(annotate(stream.withPause(new StreamState.Pause(now, comment))));
        };
    }

    /** @param point null to go on from the stored offsets */
    public Decision resume(@Nullable StartingPoint point) {
        return (state, now) -> {
            StreamState stream = stream(state).withPause(null);
            // A start that is still pending has no offsets to keep.
            boolean stays = point == null || (point.equals(StartingPoint.AVAILABLE) && stream.pending() != null);
            return List.of(annotate(stays ? stream : stream.restarted(requireNonNull(point))));
        };
    }

    public static Decision force(StreamClaim claim, String id, Map<Integer, Long> through) {
        return (state, now) ->
                List.of(annotate(held(state, claim).withForced(new StreamState.ForcedCommit(id, now, through))));
    }

    public Decision expireRejections() {
        return (state, now) -> forgetRejections(state, rejections -> rejections.excess(now));
    }

    public Decision clearRejections() {
        return (state, now) ->
                forgetRejections(state, rejections -> rejections.files().size());
    }

    private List<Change> forgetRejections(LogState state, ToIntFunction<Rejections> oldest) {
        int count = oldest.applyAsInt(Checks.sameTable(state, table).upkeep().rejections());
        return count == 0 ? List.of() : List.of(new Change.AnnotateRejections(TableType.REALTIME, null, count));
    }

    /** @throws io.winnow.table.error.WinnowException if the claim no longer holds */
    public static StreamState held(LogState state, StreamClaim claim) {
        TableState table = Checks.sameTable(state, claim.table());
        if (!StreamClaim.of(state, table).equals(Optional.of(claim))) {
            throw Checks.refused("Table " + table.name() + " was changed, paused or resumed meanwhile", "Try again");
        }
        return requireNonNull(table.upkeep().stream());
    }

    private StreamState stream(LogState state) {
        return requireNonNull(Checks.sameTable(state, table).upkeep().stream());
    }

    private static Change started(StreamState stream, Found found, int firstPartition) {
        Map<String, String> cursors = new TreeMap<>();
        found.offsets().forEach((partition, offset) -> {
            if (partition >= firstPartition) {
                cursors.put(StreamState.source(partition), offset.toString());
            }
        });
        return new Change.AnnotateStream(
                TableType.REALTIME,
                stream.started(found.topicId(), found.offsets().size()),
                cursors);
    }

    private static Change annotate(StreamState stream) {
        return new Change.AnnotateStream(TableType.REALTIME, stream, Map.of());
    }
}
