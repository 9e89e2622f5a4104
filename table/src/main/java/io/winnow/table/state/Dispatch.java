package io.winnow.table.state;

import java.time.Instant;

/**
 * A hand-over to Helix. The attempts that one commit sends to one minion share it.
 *
 * @param session the minion's ZooKeeper session; under another, it has lost whatever it was running
 */
public record Dispatch(String id, String minion, String session, Instant at) {}
