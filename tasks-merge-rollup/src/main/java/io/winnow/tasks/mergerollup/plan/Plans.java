package io.winnow.tasks.mergerollup.plan;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.tasks.mergerollup.settings.Level;
import io.winnow.tasks.mergerollup.settings.OfflineSettings;
import io.winnow.tasks.mergerollup.settings.RollupSettings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The plans of both tasks. Work follows from the segments alone, so a late row is like any other. */
public final class Plans {
    private Plans() {}

    public static Plan rollup(PlanRequest request) {
        List<Level> levels = RollupSettings.levels(request.table(), request.settings());
        List<String> names = levels.stream().map(Level::name).toList();
        Draft draft = new Draft(request);
        List<SegmentInfo> segments = new ArrayList<>();
        for (SegmentInfo segment : draft.timed()) {
            if (Boolean.parseBoolean(segment.metadata().get(Marks.SHOULD_NOT_MERGE))) {
                draft.skip(segment, Reason.SHOULD_NOT_MERGE);
            } else {
                segments.add(segment);
                if (lastPassed(segment, names) == levels.size() - 1) {
                    draft.skip(segment, Reason.merged(levels.get(levels.size() - 1)));
                }
            }
        }
        Set<LevelPlanner.Liberty> liberties = request.settings().get(Choosing.STRATEGY) == Choosing.Strategy.FULL
                ? EnumSet.allOf(LevelPlanner.Liberty.class)
                : EnumSet.of(LevelPlanner.Liberty.KEEP_CUTS);
        for (int index = 0; index < levels.size(); index++) {
            Level level = levels.get(index);
            List<Piece> pieces = new ArrayList<>();
            for (SegmentInfo segment : segments) {
                int toGo = index - lastPassed(segment, names);
                if (toGo >= 0) {
                    pieces.add(Piece.of(segment, level, Piece.Stage.withLevelsToGo(toGo)));
                }
            }
            new LevelPlanner(request, level, pieces, draft).plan(index == 0 ? null : levels.get(index - 1), liberties);
        }
        return draft.plan();
    }

    public static Plan toOffline(PlanRequest request) {
        Level level = OfflineSettings.level(request.table(), request.settings());
        Draft draft = new Draft(request);
        TableInfo offline = request.offlineTable();
        if (offline == null || offline.isUpsert()) {
            draft.timed().forEach(segment -> draft.skip(segment, Reason.NO_OFFLINE_TABLE));
        } else {
            List<Piece> pieces = draft.timed().stream()
                    .map(segment -> Piece.of(segment, level, Piece.Stage.PENDING))
                    .toList();
            new LevelPlanner(request, level, pieces, draft).plan(null, Set.of());
        }
        return draft.plan();
    }

    /** The position of the segment's level, or -1 if it has none or one that is no longer configured. */
    private static int lastPassed(SegmentInfo segment, List<String> levels) {
        return levels.indexOf(segment.metadata().getOrDefault(Marks.LEVEL, ""));
    }
}
