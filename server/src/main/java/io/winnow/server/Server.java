package io.winnow.server;

import static java.util.Objects.requireNonNullElse;

import io.winnow.cluster.Loop;
import io.winnow.cluster.OwnedFolder;
import io.winnow.cluster.Parts;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.helix.HelixRouting;
import io.winnow.cluster.helix.Membership;
import io.winnow.cluster.http.BodyLimit;
import io.winnow.cluster.http.Capacity;
import io.winnow.cluster.http.HealthResource;
import io.winnow.cluster.http.HttpService;
import io.winnow.cluster.http.HttpTransport;
import io.winnow.cluster.metrics.MetricsResource;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.cluster.zk.Coordination;
import io.winnow.server.consume.Consumers;
import io.winnow.server.consume.TopicPartitionModel;
import io.winnow.server.fold.IndexMemory;
import io.winnow.server.metrics.ServerMetrics;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import org.apache.helix.HelixManager;

/** A running server. */
public final class Server implements AutoCloseable {
    /** Some 300,000 names of segments. */
    private static final long MAX_BODY_BYTES = 16 << 20;

    private static final Duration TAIL_PAUSE = Duration.ofMillis(500);
    private static final Duration PEER_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration CLEAN_UP_PAUSE = Duration.ofMinutes(1);

    private final String instanceId;
    private final URI url;
    private final Parts parts;

    private Server(String instanceId, URI url, Parts parts) {
        this.instanceId = instanceId;
        this.url = url;
        this.parts = parts;
    }

    public static Server start(ServerSettings settings) throws IOException {
        return Parts.start(parts -> {
            OwnedFolder folder = parts.add(OwnedFolder.claim(settings.dataDir(), ServerSettings.DATA_DIR.key()));
            HttpService http = parts.add(HttpService.bind(settings.host(), settings.port(), settings.access()));
            String instanceId = requireNonNullElse(settings.instanceId(), Membership.instanceId("Server", http.url()));
            Coordination coordination = parts.add(
                    Coordination.connect(settings.cluster(), settings.access().zooKeeper()));
            Membership membership = parts.add(Membership.ofParticipant(
                    settings.cluster(), instanceId, http.url(), HelixNames.SERVER_TAG, config -> {}));
            HelixManager helix = membership.manager();
            HttpTransport transport = HttpTransport.of(settings.access().login());
            ControllerClient controller = new ControllerClient(transport, coordination::currentTerm);
            Sources sources =
                    new Sources(controller, new ServerClient(transport, new HelixRouting(helix), PEER_TIMEOUT));
            IndexMemory memory = new IndexMemory(settings.indexMemoryBytes(), ServerSettings.INDEX_MEMORY.key());
            Replicas replicas = parts.add(new Replicas(folder.resolve("partitions"), sources, memory));
            http.limitBodies(new BodyLimit(MAX_BODY_BYTES, "the number of requests"));
            http.limitRequests(new Capacity(
                    Runtime.getRuntime().maxMemory() / 8,
                    "the server's heap",
                    PEER_TIMEOUT,
                    request -> request.getRequest().isChunked()
                            ? 8 * MAX_BODY_BYTES
                            : 1 + 8 * Math.max(0, request.getContentLengthLong())));
            http.serve(
                    new ValidDocIdsResource(instanceId, replicas),
                    HealthResource.ofParticipant(helix),
                    new MetricsResource(new ServerMetrics(
                            replicas::folded, replicas::indexBytes, settings.indexMemoryBytes())::report));
            helix.getStateMachineEngine()
                    .registerStateModelFactory(HelixNames.PARTITION_MODEL, PartitionModel.factory(replicas));
            TopicPartitionModel.register(
                    helix,
                    parts.add(new Consumers(
                            instanceId, transport, coordination::currentTerm, folder.emptied("streams"))));
            membership.connect();
            parts.add(Loop.start("Following the logs", TAIL_PAUSE, replicas::tail));
            CopyRetention retention = new CopyRetention(helix, controller);
            parts.add(Loop.start(
                    "Deleting unused copies", CLEAN_UP_PAUSE, () -> replicas.deleteCopies(retention::mayDelete)));
            return new Server(instanceId, http.url(), parts);
        });
    }

    public String instanceId() {
        return instanceId;
    }

    public URI url() {
        return url;
    }

    @Override
    public void close() {
        parts.close();
    }
}
