package io.winnow.server.fold;

import static java.util.Objects.requireNonNull;

import io.winnow.table.config.UpsertRules;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.RowSources;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;
import org.roaringbitmap.RoaringBitmap;

/**
 * Folds one partition's steps, in order. No clock, name or load order plays a part, so replicas at one version agree.
 * A step costs what its own rows and segments do, however many others there are. It is for one thread, and must be
 * thrown away if a step fails.
 */
public final class PartitionFold {
    private final Map<String, SegmentBits> segments = new HashMap<>();
    /** In the current step. */
    private final List<SegmentBits> changed = new ArrayList<>();

    private final Consumer<SegmentBits> onThaw = changed::add;
    private final KeyIndex index;
    private PSortedMap<String, SegmentValidity> frozen = TreePMap.empty();
    private @Nullable UpsertRules rules;
    private @Nullable BigDecimal highWater;
    private long since;
    private int lastSegmentId;

    public PartitionFold(IndexMemory.Share memory) {
        this(new KeyTable(0), memory);
    }

    PartitionFold(KeyTable table, IndexMemory.Share memory) {
        this.index = new KeyIndex(table, memory);
    }

    /** Rule 4: only the snapshot's valid rows enter the index. Validity is never derived from the files alone. */
    public static PartitionFold restore(Snapshot snapshot, StoredRows stored, IndexMemory.Share memory)
            throws IOException {
        long keys = snapshot.rules() == null
                ? 0
                : snapshot.segments().stream()
                        .mapToLong(segment -> segment.valid().getLongCardinality())
                        .sum();
        long tableBytes = KeyTable.bytesFor(keys);
        memory.resize(tableBytes);
        PartitionFold fold = new PartitionFold(new KeyTable(keys), memory);
        fold.rules = snapshot.rules();
        fold.highWater = snapshot.highWater();
        StagedEntries staged = new StagedEntries(keys);
        for (SegmentValidity validity : snapshot.segments()) {
            fold.stage(validity, stored, staged, tableBytes);
        }
        fold.index.load(staged);
        fold.endStep(snapshot.version());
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
            dropped.names().forEach(this::drop);
        }
        if (rules != null && rules.deletedKeysTtl() != null && highWater != null) {
            index.expireTombstonesBelow(highWater.subtract(rules.deletedKeysTtl()));
        }
        endStep(step.version());
    }

    public Validity validity() {
        return new Validity(since, rules, highWater, frozen);
    }

    /** The rows that hold these keys, as the only valid rows of their segments. */
    public List<SegmentValidity> holdersOf(Collection<KeyDigest> keys) {
        return index.holdersOf(keys);
    }

    private void stage(SegmentValidity validity, StoredRows stored, StagedEntries staged, long tableBytes)
            throws IOException {
        boolean lost = stored.isLost(validity.segment());
        SegmentBits bits = add(lost ? SegmentValidity.noneValid(validity.segment()) : validity);
        if (rules != null && !lost && !validity.valid().isEmpty()) {
            read(
                    bits,
                    withoutDeletes(rules),
                    validity.valid(),
                    stored,
                    rows -> index.stage(bits, rows, staged, tableBytes));
        }
    }

    private void append(Segment segment, StoredRows stored) throws IOException {
        boolean lost = stored.isLost(segment);
        SegmentBits bits = add(lost ? SegmentValidity.noneValid(segment) : SegmentValidity.allValid(segment));
        if (rules != null && !lost) {
            read(bits, rules, allRows(segment), stored, rows -> {
                index.compete(bits, rows);
                raiseHighWater(rows);
            });
        }
    }

    private void raiseHighWater(KeyedRows rows) {
        int top = -1;
        for (int row = 0; row < rows.count; row++) {
            if (rows.ranking.hasMagnitude(rows.ranks[row], rows.objects[row])
                    && (top < 0
                            || Ranking.compare(rows.ranks[row], rows.objects[row], rows.ranks[top], rows.objects[top])
                                    > 0)) {
                top = row;
            }
        }
        if (top >= 0) {
            BigDecimal highest = rows.ranking.magnitude(rows.ranks[top], rows.objects[top]);
            highWater = highWater == null ? highest : highWater.max(highest);
        }
    }

    private void move(Step.Moved move, StoredRows stored) throws IOException {
        List<SegmentBits> inputs = move.inputs().stream().map(this::bitsOf).toList();
        UpsertRules keyed = withoutDeletes(requireNonNull(rules));
        List<Boolean> lostInputs =
                inputs.stream().map(input -> stored.isLost(input.segment())).toList();
        RowSources sources = stored.sources(move);
        for (int position = 0; position < move.outputs().size(); position++) {
            Segment output = move.outputs().get(position);
            LongBuffer locations = LongBuffer.allocate(Math.toIntExact(output.rows()));
            RoaringBitmap orphans = new RoaringBitmap();
            sources.outputs().get(position).forEach((input, docId) -> {
                if (lostInputs.get(input)) {
                    orphans.add(locations.position());
                }
                locations.put(KeyIndex.location(inputs.get(input), docId));
            });
            if (stored.isLost(output)) {
                add(SegmentValidity.noneValid(output));
                continue;
            }
            SegmentBits bits = add(new SegmentValidity(output, orphans, new RoaringBitmap()));
            RoaringBitmap copies = RoaringBitmap.andNot(allRows(output), orphans);
            read(bits, keyed, copies, stored, rows -> index.move(bits, rows, locations.array()));
            if (!orphans.isEmpty()) {
                // No key points at an abandoned source. These copies are all that is left of its rows, so they compete.
                read(bits, requireNonNull(rules), orphans, stored, rows -> index.compete(bits, rows));
            }
        }
        sources.removed().forEach(run -> index.forget(inputs.get(run.input()), run.docIds()));
    }

    private void drop(String name) {
        index.drop(bitsOf(name));
        segments.remove(name);
        frozen = frozen.minus(name);
    }

    private void read(
            SegmentBits bits, UpsertRules columns, RoaringBitmap docIds, StoredRows stored, Consumer<KeyedRows> batches)
            throws IOException {
        index.startSegment(bits);
        stored.read(bits.segment(), columns, docIds, batches);
        index.endSegment();
    }

    private void endStep(long version) {
        for (SegmentBits bits : changed) {
            frozen = frozen.plus(bits.segment().name(), bits.freeze());
        }
        index.tidy(changed);
        changed.clear();
        since = version;
    }

    private SegmentBits add(SegmentValidity start) {
        if (lastSegmentId == Integer.MAX_VALUE) {
            throw new WinnowException(
                    ErrorCode.NOT_READY,
                    "The index has run out of numbers for segments, and is loaded anew. Try again.");
        }
        SegmentBits bits = new SegmentBits(++lastSegmentId, start, onThaw);
        segments.put(start.segment().name(), bits);
        frozen = frozen.plus(start.segment().name(), start);
        return bits;
    }

    private SegmentBits bitsOf(String name) {
        return requireNonNull(segments.get(name), name);
    }

    /** For rows that were judged before: the bitmaps say which are tombstones, whatever the column says now. */
    private static UpsertRules withoutDeletes(UpsertRules rules) {
        return new UpsertRules(rules.keyFieldIds(), rules.comparisonFieldIds(), null, null);
    }

    private static RoaringBitmap allRows(Segment segment) {
        return RoaringBitmap.bitmapOfRange(0, segment.rows());
    }
}
