package io.winnow.controller.console;

import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Subtask;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the next run does with a segment, or why it does nothing. */
record Fate(String code, String reason, @Nullable Instant eligibleAt) {
    static final Fate NONE = new Fate("NO_TASK", "No task looks at it.", null);
    private static final Fate DROPPED = new Fate("TO_DROP", "The next run drops it.", null);

    /** By segment name. */
    static Map<String, Fate> allIn(Plan plan) {
        Map<String, Fate> fates = new HashMap<>();
        plan.skipped()
                .forEach(skip -> fates.put(skip.segment(), new Fate(skip.code(), skip.reason(), skip.eligibleAt())));
        plan.drop().forEach(name -> fates.put(name, DROPPED));
        for (Subtask subtask : plan.subtasks()) {
            int others = subtask.inputs().size() - 1;
            String company = others == 0 ? "alone" : others == 1 ? "with one other" : "with " + others + " others";
            Fate planned = new Fate(
                    "PLANNED",
                    ("The next run rewrites it " + company + ". "
                                    + subtask.parameters().getOrDefault("why", ""))
                            .strip(),
                    null);
            subtask.inputs().forEach(name -> fates.put(name, planned));
        }
        return fates;
    }
}
