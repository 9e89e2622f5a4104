package io.winnow.cluster.wire;

import java.util.List;

/** How attempts tell the controller of themselves. A list is of one dispatch, and so of one log, and is not empty. */
public interface AttemptCalls {
    /** One answer for each attempt, in order. Sending it again changes nothing. */
    List<Attempt.Started> start(Attempt.Start start);

    /** Returns those that can no longer commit, which is how they learn to stop. */
    List<Attempt.Refusal> heartbeat(List<Attempt.Heartbeat> heartbeats);

    /** Commits all but those that it returns. Sending it again changes nothing. */
    List<Attempt.Refusal> commitUnchanged(List<Attempt.Unchanged> results);

    void fail(Attempt.Failure failure);
}
