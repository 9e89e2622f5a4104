package io.winnow.table.state;

import java.util.Map;

/**
 * A segment in a table, with what later commits have said about it.
 *
 * @param rewrittenAt the last move that had it as an input, or the revert that brought it back, or 0
 * @param empty whether a durable snapshot shows it to have no valid row; that is final
 * @param notes metadata from tasks that checked it and left it as it was. Servers never see them.
 */
public record LiveSegment(Segment segment, long rewrittenAt, boolean empty, Map<String, String> notes) {
    public LiveSegment {
        notes = Persistent.map(notes);
    }

    static LiveSegment added(Segment segment) {
        return new LiveSegment(segment, 0, false, Map.of());
    }

    /** The segment as tasks and users see it: with the notes among its metadata. */
    public Segment annotated() {
        return notes.isEmpty()
                ? segment
                : segment.withMetadata(Persistent.map(segment.metadata()).plusAll(notes));
    }

    LiveSegment rewritten(long version) {
        return new LiveSegment(segment, version, empty, notes);
    }

    LiveSegment emptied() {
        return new LiveSegment(segment, rewrittenAt, true, notes);
    }

    LiveSegment noted(Map<String, String> more) {
        return new LiveSegment(
                segment, rewrittenAt, empty, Persistent.map(notes).plusAll(more));
    }
}
