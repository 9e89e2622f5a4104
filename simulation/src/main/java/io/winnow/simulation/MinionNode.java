package io.winnow.simulation;

import io.winnow.cluster.http.Transport;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.minion.MinionCore;
import io.winnow.table.ambient.Ambient;
import java.time.Duration;

/** One life of a minion. */
final class MinionNode {
    final Actor actor;
    final MinionCore core;
    /** It changes when its session expires. A paused minion does not notice, and goes on with its attempt. */
    String session = Ambient.newId().toString();

    MinionNode(Cluster cluster, String name) {
        actor = new Actor(name, false);
        Transport transport = cluster.network.from(actor);
        core = new MinionCore(
                name,
                cluster.plugins,
                new ControllerClient(transport, cluster::leaderAddress),
                new ServerClient(transport, cluster.helix, Network.TIMEOUT),
                cluster.folder.resolve("minions"),
                cluster.world.clock(Duration.ofSeconds(cluster.world.dice.between(-600, 600))));
    }
}
