package io.winnow.system.support;

import io.winnow.cluster.Scratch;
import io.winnow.cluster.helix.Routing;
import io.winnow.server.Server;
import io.winnow.server.ServerSettings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.helix.HelixAdmin;
import org.apache.helix.model.InstanceConfig;

/** One server of a {@link TestCluster}. It keeps its name and folder across restarts. */
public final class TestServer implements AutoCloseable {
    private final ServerSettings settings;
    private final HelixAdmin helix;
    private Server running;
    private Proxy proxy;

    TestServer(ServerSettings settings, HelixAdmin helix) {
        this.settings = settings;
        this.helix = helix;
    }

    public String id() {
        return settings.instanceId();
    }

    /** Its own port, never a proxy's. */
    public Api api() {
        return new Api(running.url());
    }

    public void start() throws IOException {
        if (running == null) {
            running = Server.start(settings);
        }
    }

    public void stop() {
        if (running != null) {
            removeProxy();
            running.close();
            running = null;
        }
    }

    /** Starts it again with an empty disk. */
    public void rebuild() throws IOException {
        stop();
        Scratch.delete(settings.dataDir());
        start();
    }

    /** Makes the other roles reach this server through a proxy, until the test ends. */
    public Proxy behindProxy(Proxy.Rule rule) throws IOException {
        removeProxy();
        proxy = new Proxy(api(), rule);
        advertise(proxy.url());
        return proxy;
    }

    public void removeProxy() {
        if (proxy != null) {
            advertise(running.url());
            proxy.close();
            proxy = null;
        }
    }

    /** This server's copy of a file of the deep store, whose name is a version, a hyphen and the copy's name. */
    public Path copyOf(Path stored) throws IOException {
        String name = stored.getFileName().toString().split("-", 2)[1];
        try (Stream<Path> partitions = Files.list(settings.dataDir().resolve("partitions"))) {
            return partitions
                    .map(folder -> folder.resolve(name))
                    .filter(Files::exists)
                    .findAny()
                    .orElseThrow();
        }
    }

    private void advertise(URI url) {
        String cluster = settings.cluster().name();
        InstanceConfig config = helix.getInstanceConfig(cluster, id());
        config.getRecord().setSimpleField(Routing.URL_FIELD, url.toString());
        helix.setInstanceConfig(cluster, id(), config);
    }

    @Override
    public void close() {
        stop();
    }
}
