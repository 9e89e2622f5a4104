package io.winnow.spi.plan;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.settings.TaskSettings;
import java.time.Instant;
import java.util.List;

/**
 * All that a generator may look at.
 *
 * @param segments every live segment of one version of the table, in commit order
 */
public record PlanRequest(TableInfo table, List<Candidate> segments, TaskSettings settings, Instant now) {
    public PlanRequest {
        segments = List.copyOf(segments);
    }
}
