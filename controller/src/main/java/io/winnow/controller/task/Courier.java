package io.winnow.controller.task;

import io.winnow.cluster.zk.Fence;
import io.winnow.controller.policy.Supervision;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.state.Dispatch;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Takes dispatches to their minions. It is all that the {@link Dispatcher} needs of Helix's task framework. */
public interface Courier {
    /**
     * By dispatch id.
     *
     * @param knownEnded an ended workflow stays so, and need not be read again
     */
    Map<String, Supervision.Workflow> list(Set<String> knownEnded);

    /** One that is not written stays missing, and a later pass submits it again. */
    void submit(Fence fence, Map<SubtaskRef, Dispatch> attempts);

    /** Asks that they be stopped and removed. Returns false if some may not have been asked. */
    boolean delete(Fence fence, List<String> dispatchIds);
}
