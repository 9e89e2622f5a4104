package io.winnow.server;

import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.table.error.WinnowException;
import java.util.Collections;
import java.util.Map;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.IdealState;

/** Decides when the local copies of a partition that has left this server may go. */
record CopyRetention(HelixManager helix, ControllerClient controller) {
    /** A copy may be the last sound one. It stays until its table is gone, or others serve it from sound files. */
    boolean mayDelete(PartitionId id) {
        HelixDataAccessor accessor = helix.getHelixDataAccessor();
        String resource = HelixNames.resource(id.table());
        IdealState wanted = accessor.getProperty(accessor.keyBuilder().idealStates(resource));
        if (wanted == null) {
            // After ZooKeeper was lost, Helix knows no table that is still there. Only the log can tell.
            return isSoundInStore(id);
        }
        ExternalView view = accessor.getProperty(accessor.keyBuilder().externalView(resource));
        Map<String, String> states = view == null ? null : view.getStateMap(HelixNames.partition(id));
        return states != null
                && !states.containsKey(helix.getInstanceName())
                && Collections.frequency(states.values(), HelixNames.ONLINE) >= Integer.parseInt(wanted.getReplicas())
                && controller.isSound(id);
    }

    private boolean isSoundInStore(PartitionId id) {
        try {
            return controller.isSound(id);
        } catch (WinnowException unknown) {
            return false;
        }
    }
}
