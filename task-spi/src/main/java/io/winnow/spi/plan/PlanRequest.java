package io.winnow.spi.plan;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.settings.TaskSettings;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a generator may look at.
 *
 * @param segments every live segment of one version of the table, in commit order
 * @param offlineTable the OFFLINE table of the same name, if this is a REALTIME table and there is one
 * @param lastRemovalVersion the latest table version at which a predicate removed valid rows, or 0
 */
public record PlanRequest(
        TableInfo table,
        List<Candidate> segments,
        TaskSettings settings,
        Instant now,
        @Nullable TableInfo offlineTable,
        long lastRemovalVersion) {
    public PlanRequest {
        segments = List.copyOf(segments);
    }

    /** For a table that stands alone and has had no row removed. */
    public PlanRequest(TableInfo table, List<Candidate> segments, TaskSettings settings, Instant now) {
        this(table, segments, settings, now, null, 0);
    }
}
