package io.winnow.cluster.zk;

import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.helix.zookeeper.impl.client.ZkClient;
import org.apache.helix.zookeeper.zkclient.exception.ZkBadVersionException;
import org.apache.helix.zookeeper.zkclient.exception.ZkException;
import org.apache.helix.zookeeper.zkclient.exception.ZkNodeExistsException;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** One znode per log. Every write checks, in the same transaction, that no later term has begun. */
public final class FencedPointers implements Pointers {
    private final ZkClient client;
    private final String leaderPath;
    private final String logsPath;
    private final int term;

    FencedPointers(ZkClient client, String leaderPath, String logsPath, int term) {
        this.client = client;
        this.leaderPath = leaderPath;
        this.logsPath = logsPath;
        this.term = term;
    }

    public SharedValues shared() {
        return new ZkValues(client, logsPath.substring(0, logsPath.lastIndexOf('/')), fence());
    }

    public Fence fence() {
        return new ZkFence(client, Op.check(leaderPath, term));
    }

    public boolean isCurrentTerm() {
        return Coordination.call(() -> {
            Stat stat = client.getStat(leaderPath);
            return stat != null && stat.getVersion() == term;
        });
    }

    @Override
    public List<String> names() throws IOException {
        return attempt(() -> client.getChildren(logsPath));
    }

    @Override
    public Optional<Pointer> read(String name) throws IOException {
        return attempt(() -> read(name, new Stat()));
    }

    @Override
    public boolean compareAndSet(String name, @Nullable Pointer expected, Pointer next) throws IOException {
        return attempt(() -> {
            Stat stat = new Stat();
            if (!read(name, stat).equals(Optional.ofNullable(expected))) {
                return false;
            }
            byte[] data = Pointer.FORMAT.encode(next);
            Op write = expected == null
                    ? Op.create(path(name), data, ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT)
                    : Op.setData(path(name), data, stat.getVersion());
            try {
                client.multi(List.of(Op.check(leaderPath, term), write));
                return true;
            } catch (ZkBadVersionException | ZkNodeExistsException e) {
                // The client repeats a write whose reply was lost, and then conflicts with itself.
                return read(name, stat).equals(Optional.of(next));
            }
        });
    }

    private Optional<Pointer> read(String name, Stat stat) {
        byte[] data = client.readDataAndStat(path(name), stat, true);
        return Optional.ofNullable(data).map(bytes -> Pointer.FORMAT.decode(bytes, "The znode " + path(name)));
    }

    private String path(String name) {
        return logsPath + "/" + name;
    }

    private static <T> T attempt(Supplier<T> operation) throws IOException {
        try {
            return operation.get();
        } catch (ZkException | IllegalStateException e) {
            throw new IOException("ZooKeeper does not answer (" + e.getMessage() + ")", e);
        }
    }
}
