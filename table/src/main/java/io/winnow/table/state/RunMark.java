package io.winnow.table.state;

import java.time.Instant;

/** A point in a table's life, from which triggers count: how many appends it had had, and when. */
public record RunMark(long appends, Instant at) {}
