package io.winnow.table.state;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A dropped segment's file, kept for readers and replays until the sweeper forgets it.
 *
 * @param version the commit that dropped it
 * @param keepMs a grace period shorter than the controller's, if the table or the request asked for one
 */
public record Retired(
        TableRef table,
        int partition,
        long version,
        Instant droppedAt,
        @Nullable Long keepMs) {}
