package io.winnow.tasks.mergerollup.plan;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Watermark;
import io.winnow.tasks.mergerollup.settings.Buckets;
import io.winnow.tasks.mergerollup.settings.Level;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Plans one level. A subtask starts from a due bucket that is known to have pending rows, and takes those through the
 * level. No row ever falls back, so an idle table comes to rest.
 */
final class LevelPlanner {
    private final PlanRequest request;
    private final Level level;
    private final List<Piece> pieces;
    private final Draft draft;
    private final long firstYoung;
    private final Map<Integer, List<Piece>> byPartition;
    private final Map<Cell, List<Piece>> byFirstBucket;
    private final Set<Long> begun = new HashSet<>();

    /** One bucket of one partition. */
    private record Cell(long bucket, int partition) {}

    /** What a subtask may do, beyond taking pending rows through the level. */
    enum Liberty {
        /** Only mark a segment that another task has cut, if its rows need no change. */
        KEEP_CUTS,
        /** Merge the segments of a finished bucket again, if they would then be fewer. */
        REFILL
    }

    LevelPlanner(PlanRequest request, Level level, List<Piece> pieces, Draft draft) {
        this.request = request;
        this.level = level;
        this.pieces = pieces;
        this.draft = draft;
        this.firstYoung = level.firstYoung(request.now());
        this.byPartition = pieces.stream()
                .collect(Collectors.groupingBy(piece -> piece.segment().partition()));
        this.byFirstBucket = pieces.stream()
                .collect(Collectors.groupingBy(
                        piece -> new Cell(piece.span().first(), piece.segment().partition())));
    }

    /** @param passed the level before, if there is one */
    void plan(@Nullable Level passed, Set<Liberty> liberties) {
        for (Cell cell : cellsInOrder()) {
            List<Piece> pending = at(cell, Piece.Stage.PENDING);
            if (cell.bucket() >= firstYoung) {
                skip(pending, Reason.notDue(level, cell.bucket(), passed));
            } else if (pending.stream().anyMatch(piece -> draft.isFree(piece.segment()))) {
                noRoom(cell)
                        .or(() -> finish(cell, liberties.contains(Liberty.KEEP_CUTS) && level.onlyCopies()))
                        .ifPresent(reason -> skip(pending, reason));
            } else if (liberties.contains(Liberty.REFILL) && pending.isEmpty()) {
                refill(cell);
            }
        }
        draft.report(watermark());
    }

    /** Buckets that were finished once come last, so that a trickle of late rows cannot starve the new ones. */
    private List<Cell> cellsInOrder() {
        Set<Long> finishedOnce = pieces.stream()
                .filter(piece -> piece.stage() == Piece.Stage.DONE)
                .map(piece -> piece.span().first())
                .collect(Collectors.toSet());
        Comparator<Cell> own = Comparator.comparing((Cell cell) -> finishedOnce.contains(cell.bucket()))
                .thenComparingLong(Cell::bucket)
                .thenComparingInt(Cell::partition);
        return byFirstBucket.keySet().stream()
                .sorted(Choosing.order(
                        request.settings(), cell -> level.buckets().start(cell.bucket()), own))
                .toList();
    }

    private Optional<Reason> noRoom(Cell cell) {
        return begun.size() >= level.maxBuckets() && !begun.contains(cell.bucket())
                ? Optional.of(Reason.bucketLimit(level))
                : draft.full();
    }

    /** Plans the bucket, or says what it waits for. */
    private Optional<Reason> finish(Cell cell, boolean keepCuts) {
        Gathering gathering =
                Gathering.around(cell.bucket(), requireNonNull(byPartition.get(cell.partition())), level, firstYoung);
        for (Piece piece : gathering.pieces()) {
            if (piece.stage() == Piece.Stage.BEHIND || !draft.isFree(piece.segment())) {
                return Optional.of(Reason.waitsFor(piece, level));
            }
        }
        begun.add(cell.bucket());
        Predicate<Piece> kept = piece -> keepCuts
                && piece.isCut()
                && piece.isInOneBucket()
                && piece.segment().rows() <= level.maxSegmentRows();
        for (boolean keeps : List.of(false, true)) {
            List<Piece> alike = gathering.pieces().stream()
                    .filter(keeps ? kept : kept.negate())
                    .toList();
            Gathering.packed(alike, level).stream()
                    .filter(group -> group.stream().anyMatch(Piece::isPending))
                    .forEach(group -> draft.add(group, window(gathering.whole(), keeps)));
        }
        return Optional.empty();
    }

    private void refill(Cell cell) {
        List<Piece> loose = at(cell, Piece.Stage.DONE).stream()
                .filter(piece -> piece.isInOneBucket() && !piece.isCut() && draft.isFree(piece.segment()))
                .toList();
        for (List<Piece> group : Gathering.packed(loose, level)) {
            boolean fewer = Piece.rows(group) <= (group.size() - 1) * level.maxSegmentRows();
            if (fewer && noRoom(cell).isEmpty()) {
                begun.add(cell.bucket());
                draft.add(group, window(Span.of(cell.bucket()), false));
            }
        }
    }

    private Window window(Span span, boolean keepsCuts) {
        Buckets buckets = level.buckets();
        return new Window(
                level.name(),
                buckets.start(span.first()),
                buckets.start(span.last() + 1),
                buckets.start(firstYoung),
                keepsCuts);
    }

    /** A bucket counts as behind if the time range of an unfinished segment covers it. */
    private Watermark watermark() {
        List<Span> unfinished = pieces.stream()
                .filter(piece -> piece.stage() != Piece.Stage.DONE)
                .map(Piece::span)
                .sorted(Comparator.comparingLong(Span::first))
                .toList();
        long first = unfinished.isEmpty()
                ? firstYoung
                : Math.min(firstYoung, unfinished.get(0).first());
        long behind = 0;
        long counted = first;
        for (Span span : unfinished) {
            long end = Math.min(span.last() + 1, firstYoung);
            behind += Math.max(0, end - Math.max(counted, span.first()));
            counted = Math.max(counted, end);
        }
        return new Watermark(level.name(), Buckets.reportable(level.buckets().start(first)), behind);
    }

    private List<Piece> at(Cell cell, Piece.Stage stage) {
        return requireNonNull(byFirstBucket.get(cell)).stream()
                .filter(piece -> piece.stage() == stage)
                .toList();
    }

    private void skip(List<Piece> left, Reason reason) {
        left.forEach(piece -> draft.skip(piece.segment(), reason));
    }
}
