package io.winnow.table.state;

import io.winnow.spi.data.TimeRange;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param segments those of which no sound copy was found, by id, with the time at which that was first seen
 * @param losses the latest that were given up, oldest first
 */
public record Damage(Map<String, Instant> segments, List<Loss> losses) {
    public static final Damage NONE = new Damage(Map.of(), List.of());

    private static final int LOSSES_KEPT = 1_000;

    /** @param validRows how many of its rows still counted; null if no server could tell */
    public record Loss(
            String segment,
            int partition,
            long rows,
            @Nullable Long validRows,
            @Nullable TimeRange timeRange,
            Instant abandonedAt) {}

    public Damage {
        segments = Persistent.map(segments);
        losses = List.copyOf(losses);
    }

    public Damage found(String segmentId, Instant at) {
        return new Damage(Persistent.map(segments).plus(segmentId, at), losses);
    }

    public Damage without(List<String> ids) {
        return segments.isEmpty() ? this : new Damage(Persistent.map(segments).minusAll(ids), losses);
    }

    public Damage after(String segmentId, Loss loss) {
        return new Damage(Persistent.map(segments).minus(segmentId), Latest.plus(losses, loss, LOSSES_KEPT));
    }
}
