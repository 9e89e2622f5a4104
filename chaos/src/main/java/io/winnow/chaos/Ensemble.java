package io.winnow.chaos;

import io.winnow.cluster.Parts;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.zookeeper.server.quorum.QuorumPeerMain;

/** Three ZooKeepers, two controllers, two servers and two minions, on loopback. */
final class Ensemble implements AutoCloseable {
    static final Duration SESSION = Duration.ofSeconds(8);

    /** Below the ports that the kernel gives to outgoing connections, so that a killed process finds its own free. */
    private static final int FIRST_PORT = 20_000;

    private static final int PORTS = 10_000;

    final List<Node> nodes = new CopyOnWriteArrayList<>();
    final List<URI> controllers = new ArrayList<>();
    final Path store;

    private final Path folder;
    private final Path fakeTime;
    private final Parts links = new Parts();
    private int nextPort = FIRST_PORT + (int) (ProcessHandle.current().pid() * 20 % (PORTS / 2));

    Ensemble(Path folder, Path fakeTime) {
        this.folder = folder;
        this.fakeTime = fakeTime;
        this.store = folder.resolve("store");
    }

    void start() throws IOException {
        List<Integer> zooKeepers = List.of(freePort(), freePort(), freePort());
        List<String> quorum = new ArrayList<>();
        for (int id = 1; id <= zooKeepers.size(); id++) {
            quorum.add("server.%d=127.0.0.1:%d:%d".formatted(id, freePort(), freePort()));
        }
        for (int id = 1; id <= zooKeepers.size(); id++) {
            zooKeeper(id, zooKeepers.get(id - 1), quorum);
        }
        for (int index = 0; index < 2; index++) {
            int port = freePort();
            controllers.add(URI.create("http://127.0.0.1:" + port));
            role("controller", index, zooKeepers, "controller.zk.str", """
                    controller.port=%d
                    controller.data.dir=../store
                    controller.task.scheduler.enabled=true
                    controller.deleted.segments.retentionInDays=0
                    controller.sweep.frequencyPeriod=5s
                    server.request.timeoutSeconds=5
                    """.formatted(port));
            role("server", index, zooKeepers, "pinot.zk.server", "pinot.server.adminapi.port=" + freePort());
            role("minion", index, zooKeepers, "pinot.zk.server", """
                    pinot.minion.port=%d
                    server.request.timeoutSeconds=5
                    """.formatted(freePort()));
        }
        for (Node node : nodes) {
            node.start();
        }
    }

    List<Node> named(String prefix) {
        return nodes.stream().filter(node -> node.name.startsWith(prefix)).toList();
    }

    private void zooKeeper(int id, int port, List<String> quorum) throws IOException {
        Path home = Files.createDirectories(folder.resolve("zookeeper" + id));
        Files.writeString(Files.createDirectory(home.resolve("data")).resolve("myid"), Integer.toString(id));
        Files.writeString(home.resolve("zoo.cfg"), """
                tickTime=500
                initLimit=40
                syncLimit=10
                maxSessionTimeout=60000
                maxClientCnxns=0
                admin.enableServer=false
                dataDir=./data
                clientPortAddress=127.0.0.1
                clientPort=%d
                %s
                """.formatted(port, String.join("\n", quorum)));
        nodes.add(
                new Node("zookeeper" + id, home, null, fakeTime, List.of(QuorumPeerMain.class.getName(), "./zoo.cfg")));
    }

    private void role(String role, int index, List<Integer> zooKeepers, String zooKeeperKey, String properties)
            throws IOException {
        Path home = Files.createDirectories(folder.resolve(role + index));
        Link link = new Link(zooKeepers);
        links.onClose(link::close);
        Files.writeString(home.resolve("properties"), zooKeeperKey + "=127.0.0.1:" + link.port() + "\n" + properties);
        nodes.add(new Node(
                role + index,
                home,
                link,
                fakeTime,
                List.of(io.winnow.cli.Main.class.getName(), role, "-c", "properties")));
    }

    private int freePort() throws IOException {
        while (nextPort < FIRST_PORT + PORTS) {
            try (ServerSocket probe = new ServerSocket(nextPort++, 1, InetAddress.getLoopbackAddress())) {
                return probe.getLocalPort();
            } catch (BindException taken) {
                // The next may be free.
            }
        }
        throw new IOException("No free port is left");
    }

    @Override
    public void close() {
        nodes.forEach(Node::kill);
        links.close();
    }
}
