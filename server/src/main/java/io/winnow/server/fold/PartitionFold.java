package io.winnow.server.fold;

import static java.util.Objects.requireNonNull;

import io.winnow.table.config.UpsertRules;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.RowSources;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;
import org.roaringbitmap.RoaringBitmap;

/**
 * Folds one partition's steps, in order. No clock, name or load order plays a part, so replicas at one version agree.
 * It is for one thread, and must be thrown away if a step fails.
 */
public final class PartitionFold {
    private final Map<String, SegmentBits> segments = new HashMap<>();
    private final Set<SegmentBits> changed = new LinkedHashSet<>();
    private final KeyIndex index = new KeyIndex(changed::add);
    private PSortedMap<String, SegmentValidity> frozen = TreePMap.empty();
    private @Nullable UpsertRules rules;
    private @Nullable BigDecimal highWater;
    private @Nullable Comparable<?> highestInStep;
    private long since;

    /** Rule 4: only the snapshot's valid rows enter the index. Validity is never derived from the files alone. */
    public static PartitionFold restore(Snapshot snapshot, StoredRows stored) throws IOException {
        PartitionFold fold = new PartitionFold();
        UpsertRules rules = snapshot.rules();
        fold.rules = rules;
        fold.highWater = snapshot.highWater();
        fold.since = snapshot.version();
        for (SegmentValidity validity : snapshot.segments()) {
            SegmentBits bits = fold.add(validity.segment(), new SegmentBits(validity));
            if (rules != null && !bits.isEmpty()) {
                stored.forEach(
                        validity.segment(),
                        rules,
                        validity.valid(),
                        (docId, key, comparison, delete) -> fold.index.compete(
                                bits,
                                docId,
                                key,
                                comparison,
                                validity.tombstones().contains(docId)));
            }
        }
        return fold;
    }

    public void apply(Step step, StoredRows stored) throws IOException {
        if (step instanceof Step.Rules changedRules) {
            rules = changedRules.rules();
        } else if (step instanceof Step.Added added) {
            for (Segment segment : added.segments()) {
                append(segment, stored);
            }
        } else if (step instanceof Step.Moved moved) {
            move(moved, stored);
        } else if (step instanceof Step.Dropped dropped) {
            drop(dropped.names());
        }
        if (rules != null && rules.deletedKeysTtl() != null && highWater != null) {
            index.expireTombstonesBelow(highWater.subtract(rules.deletedKeysTtl()));
        }
        since = step.version();
    }

    public Validity validity() {
        for (SegmentBits bits : changed) {
            SegmentValidity validity = bits.freeze();
            frozen = frozen.plus(validity.segment().name(), validity);
        }
        // Not clear(), whose cost is the set's largest size ever: after a restore, every segment.
        changed.removeIf(bits -> true);
        return new Validity(since, rules, highWater, frozen);
    }

    /** The rows that hold these keys, as the only valid rows of their segments. */
    public List<SegmentValidity> holdersOf(Collection<Object> keys) {
        return index.holdersOf(keys);
    }

    private void append(Segment segment, StoredRows stored) throws IOException {
        if (rules == null) {
            add(segment, new SegmentBits(SegmentValidity.allValid(segment)));
            return;
        }
        SegmentBits bits = add(segment, SegmentBits.allInvalid(segment));
        stored.forEach(segment, rules, null, (docId, key, comparison, delete) -> {
            index.compete(bits, docId, key, comparison, delete);
            if (Comparisons.hasMagnitude(comparison)
                    && (highestInStep == null || Comparisons.compare(comparison, highestInStep) > 0)) {
                highestInStep = comparison;
            }
        });
        if (highestInStep != null) {
            BigDecimal highest = Comparisons.magnitude(highestInStep);
            highWater = highWater == null ? highest : highWater.max(highest);
            highestInStep = null;
        }
    }

    private void move(Step.Moved move, StoredRows stored) throws IOException {
        List<SegmentBits> inputs = move.inputs().stream().map(this::bitsOf).toList();
        RowSources sources = stored.sources(move);
        for (int position = 0; position < move.outputs().size(); position++) {
            Segment output = move.outputs().get(position);
            ByteBuffer pairs = ByteBuffer.allocate(Math.toIntExact(output.rows() * RowSources.Listed.BYTES_PER_ROW));
            sources.outputs()
                    .get(position)
                    .forEach((input, docId) -> pairs.putInt(input).putInt(docId));
            pairs.flip();
            SegmentBits bits = add(output, SegmentBits.allInvalid(output));
            stored.forEach(
                    output,
                    requireNonNull(rules),
                    null,
                    (docId, key, comparison, delete) ->
                            index.move(inputs.get(pairs.getInt()), pairs.getInt(), bits, docId, key, comparison));
        }
        Map<SegmentBits, RoaringBitmap> removed = new HashMap<>();
        sources.removed()
                .forEach(run -> removed.merge(
                        inputs.get(run.input()), run.docIds(), (left, right) -> RoaringBitmap.or(left, right)));
        index.forget(removed);
    }

    private void drop(List<String> names) {
        List<SegmentBits> dropped = names.stream().map(this::bitsOf).toList();
        index.forget(dropped.stream()
                .filter(bits -> !bits.isEmpty())
                .collect(Collectors.toMap(bits -> bits, bits -> bits.freeze().valid())));
        dropped.forEach(changed::remove);
        names.forEach(segments::remove);
        frozen = frozen.minusAll(names);
    }

    private SegmentBits add(Segment segment, SegmentBits bits) {
        segments.put(segment.name(), bits);
        changed.add(bits);
        return bits;
    }

    private SegmentBits bitsOf(String name) {
        return requireNonNull(segments.get(name), name);
    }
}
