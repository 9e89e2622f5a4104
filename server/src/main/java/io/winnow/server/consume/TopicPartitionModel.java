package io.winnow.server.consume;

import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.helix.StreamResource;
import org.apache.helix.HelixManager;
import org.apache.helix.NotificationContext;
import org.apache.helix.model.Message;
import org.apache.helix.participant.statemachine.StateModel;
import org.apache.helix.participant.statemachine.StateModelFactory;
import org.apache.helix.participant.statemachine.StateModelInfo;
import org.apache.helix.participant.statemachine.Transition;

/** Helix's view of one topic partition here. No transition talks to a broker, so none can fail. */
@StateModelInfo(
        initialState = "OFFLINE",
        states = {"ONLINE", "OFFLINE"})
public final class TopicPartitionModel extends StateModel {
    private final StreamResource stream;
    private final int partition;
    private final Consumers consumers;

    private TopicPartitionModel(StreamResource stream, int partition, Consumers consumers) {
        this.stream = stream;
        this.partition = partition;
        this.consumers = consumers;
    }

    public static void register(HelixManager helix, Consumers consumers) {
        StateModelFactory<TopicPartitionModel> factory = new StateModelFactory<>() {
            @Override
            public TopicPartitionModel createNewStateModel(String resource, String partition) {
                return new TopicPartitionModel(
                        StreamResource.of(resource).orElseThrow(), StreamResource.numberOf(partition), consumers);
            }
        };
        helix.getStateMachineEngine()
                .registerStateModelFactory(HelixNames.PARTITION_MODEL, factory, StreamResource.FACTORY);
    }

    @Transition(from = "OFFLINE", to = "ONLINE")
    public void start(Message message, NotificationContext context) {
        consumers.add(stream, partition);
    }

    @Transition(from = "ONLINE", to = "OFFLINE")
    public void stop(Message message, NotificationContext context) {
        reset();
    }

    @Transition(from = "OFFLINE", to = "DROPPED")
    public void drop(Message message, NotificationContext context) {
        reset();
    }

    @Override
    public void reset() {
        consumers.remove(stream, partition);
    }
}
