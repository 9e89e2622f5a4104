package io.winnow.simulation;

import io.winnow.cluster.helix.Routing;
import io.winnow.cluster.http.Transport;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.server.ServerCore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** A server and its disk, which outlasts its crashes. */
final class ServerNode {
    private static final ExecutorService CALLER = new AbstractExecutorService() {
        @Override
        public void execute(Runnable job) {
            job.run();
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return false;
        }

        @Override
        public boolean isTerminated() {
            return false;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return false;
        }
    };

    final Actor actor;
    final Routing.Endpoint endpoint;
    final Path folder;
    final ServerCore core;
    /** As Helix shows them, also for a while after a crash. */
    final List<PartitionId> online = new ArrayList<>();

    ServerNode(Cluster cluster, String name, Path folder) {
        this.folder = folder;
        actor = new Actor(name, false);
        Transport transport = cluster.network.from(actor);
        core = new ServerCore(
                name,
                folder,
                new ControllerClient(transport, cluster::leaderAddress),
                new ServerClient(transport, cluster.helix, Network.TIMEOUT),
                CALLER);
        endpoint = new Routing.Endpoint(name, cluster.network.listen(name, actor, core.routes()));
    }

    /** Takes these partitions online, and all others offline. */
    void assign(List<PartitionId> wanted) {
        for (PartitionId gone : List.copyOf(online)) {
            if (!wanted.contains(gone)) {
                online.remove(gone);
                core.suspend(gone);
            }
        }
        for (PartitionId id : wanted) {
            if (!online.contains(id)) {
                online.add(id);
                core.open(id);
            }
        }
    }
}
