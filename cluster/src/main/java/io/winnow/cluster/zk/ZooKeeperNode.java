package io.winnow.cluster.zk;

import io.winnow.cluster.OwnedFolder;
import io.winnow.cluster.Parts;
import io.winnow.cluster.access.ZooKeeperLogin;
import io.winnow.cluster.http.HttpService;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import org.apache.zookeeper.server.DatadirCleanupManager;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A single ZooKeeper server in this process. */
public final class ZooKeeperNode implements AutoCloseable {
    private static final int TICK_MS = 500;
    private static final int MAX_SESSION_TIMEOUT_MS = 120_000;
    private static final int SNAPSHOTS_KEPT = 3;

    private final ZooKeeperServer server;
    private final String connectString;
    private final Parts parts;

    private ZooKeeperNode(ZooKeeperServer server, String connectString, Parts parts) {
        this.server = server;
        this.connectString = connectString;
        this.parts = parts;
    }

    public static ZooKeeperNode start(ZooKeeperSettings settings) throws IOException {
        return Parts.start(parts -> {
            File data = parts.add(OwnedFolder.claim(settings.dataDir(), ZooKeeperSettings.DATA_DIR.key()))
                    .resolve("data")
                    .toFile();
            Optional.ofNullable(settings.login()).ifPresent(ZooKeeperLogin::useForServer);
            ServerCnxnFactory connections = listen(settings);
            parts.onClose(connections::shutdown);
            ZooKeeperServer server = new ZooKeeperServer(data, data, TICK_MS);
            server.setMaxSessionTimeout(MAX_SESSION_TIMEOUT_MS);
            try {
                connections.startup(server);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("Interrupted while ZooKeeper started");
            }
            DatadirCleanupManager purge = new DatadirCleanupManager(data, data, SNAPSHOTS_KEPT, 1);
            purge.start();
            parts.onClose(purge::shutdown);
            return new ZooKeeperNode(server, settings.host() + ":" + connections.getLocalPort(), parts);
        });
    }

    private static ServerCnxnFactory listen(ZooKeeperSettings settings) throws IOException {
        try {
            return ServerCnxnFactory.createFactory(new InetSocketAddress(settings.host(), settings.port()), 0);
        } catch (BindException e) {
            throw HttpService.cannotListen(settings.host(), settings.port(), e);
        }
    }

    public String connectString() {
        return connectString;
    }

    /**
     * Ends the sessions found on disk, so that their leader and live instances need not time out. Right only when all
     * clients live in this process and none has connected yet.
     */
    public void expireStoredSessions() {
        List.copyOf(server.getZKDatabase().getSessions()).forEach(server::expire);
    }

    @Override
    public void close() {
        parts.close();
    }
}
