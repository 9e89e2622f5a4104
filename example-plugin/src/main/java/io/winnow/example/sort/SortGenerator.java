package io.winnow.example.sort;

import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Skip.Standing;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.plan.TaskGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One subtask for each segment without the mark. Each leaves one such segment fewer, so the table comes to rest. */
final class SortGenerator implements TaskGenerator {
    @Override
    public Plan plan(PlanRequest request) {
        SortSettings settings = SortSettings.from(request.settings());
        List<Subtask> subtasks = new ArrayList<>();
        List<String> drop = new ArrayList<>();
        List<Skip> skipped = new ArrayList<>();
        for (Candidate candidate : request.segments()) {
            String name = candidate.segment().name();
            if (candidate.withheld() != null) {
                skipped.add(candidate.withheld());
            } else if (candidate.validRows().isEmpty()) {
                skipped.add(new Skip(
                        name, Standing.AWAITING, "VALID_ROWS_UNKNOWN", "No server has counted its rows yet.", null));
            } else if (candidate.validRows().getAsLong() == 0) {
                // In an upsert table, this is what becomes of an input once its sorted copy is committed.
                drop.add(name);
            } else if (settings.mark().equals(candidate.segment().metadata().get(SortSettings.MARK))) {
                skipped.add(
                        new Skip(name, Standing.COMPACTED, "SORTED", "It is sorted by " + settings.mark() + ".", null));
            } else if (candidate.validRows().getAsLong() > settings.maxRows()) {
                String reason = "It has more valid rows than " + SortSettings.MAX_ROWS.key() + ".";
                skipped.add(new Skip(name, Standing.SKIPPED, "TOO_MANY_ROWS", reason, null));
            } else {
                subtasks.add(new Subtask(List.of(name), Map.of()));
            }
        }
        return new Plan(subtasks, drop, skipped);
    }
}
