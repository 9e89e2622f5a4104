package io.winnow.table.state;

import java.time.Instant;

/**
 * The hand-over of one attempt to Helix.
 *
 * @param session the minion's ZooKeeper session; under another, it has lost whatever it was running
 */
public record Dispatch(String id, String minion, String session, Instant at) {}
