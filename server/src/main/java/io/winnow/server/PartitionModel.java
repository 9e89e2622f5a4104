package io.winnow.server;

import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.wire.PartitionId;
import org.apache.helix.NotificationContext;
import org.apache.helix.model.Message;
import org.apache.helix.participant.statemachine.StateModel;
import org.apache.helix.participant.statemachine.StateModelFactory;
import org.apache.helix.participant.statemachine.StateModelInfo;
import org.apache.helix.participant.statemachine.Transition;

/** Helix's view of one partition here. No transition loads anything, so none can fail and leave it in ERROR. */
@StateModelInfo(
        initialState = "OFFLINE",
        states = {"ONLINE", "OFFLINE"})
public final class PartitionModel extends StateModel {
    private final PartitionId id;
    private final Replicas replicas;

    private PartitionModel(PartitionId id, Replicas replicas) {
        this.id = id;
        this.replicas = replicas;
    }

    static StateModelFactory<PartitionModel> factory(Replicas replicas) {
        return new StateModelFactory<>() {
            @Override
            public PartitionModel createNewStateModel(String resource, String partition) {
                return new PartitionModel(HelixNames.partitionOf(partition), replicas);
            }
        };
    }

    @Transition(from = "OFFLINE", to = "ONLINE")
    public void open(Message message, NotificationContext context) {
        replicas.open(id);
    }

    @Transition(from = "ONLINE", to = "OFFLINE")
    public void suspend(Message message, NotificationContext context) {
        replicas.suspend(id);
    }

    /** The copies go with the server's next clean-up, which also finds those dropped while it was down. */
    @Transition(from = "OFFLINE", to = "DROPPED")
    public void drop(Message message, NotificationContext context) {
        replicas.suspend(id);
    }

    @Override
    public void reset() {
        replicas.suspend(id);
    }
}
