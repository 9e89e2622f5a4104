package io.winnow.table.state;

/**
 * A segment in a table, with what later commits have said about it.
 *
 * @param rewrittenAt the last move that had it as an input, or 0
 * @param empty whether a durable snapshot shows it to have no valid row; that is final
 */
public record LiveSegment(Segment segment, long rewrittenAt, boolean empty) {}
