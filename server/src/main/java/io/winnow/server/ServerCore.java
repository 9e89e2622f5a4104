package io.winnow.server;

import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.server.fold.IndexMemory;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;

/** A server without Helix, a port or threads of its own, which a simulation drives. */
public final class ServerCore {
    private final Replicas replicas;
    private final ValidDocIdsResource routes;

    /** @param threads does the folding and the asking */
    public ServerCore(
            String instanceId, Path folder, ControllerClient controller, ServerClient peers, ExecutorService threads) {
        IndexMemory memory = new IndexMemory(Long.MAX_VALUE, ServerSettings.INDEX_MEMORY.key());
        replicas = new Replicas(folder, new Sources(controller, peers), memory, threads, threads);
        routes = new ValidDocIdsResource(instanceId, replicas);
    }

    public ValidDocIdsResource routes() {
        return routes;
    }

    public void open(PartitionId partition) {
        replicas.open(partition);
    }

    public void suspend(PartitionId partition) {
        replicas.suspend(partition);
    }

    /** One pass of following the logs. */
    public void tail() {
        replicas.tail();
    }
}
