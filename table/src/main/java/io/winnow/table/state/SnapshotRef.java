package io.winnow.table.state;

import java.time.Instant;

/** A durable snapshot of a partition's validDocIds at a version. */
public record SnapshotRef(long version, String file, Instant committedAt) {}
