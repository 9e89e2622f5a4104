package io.winnow.cluster.zk;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.ArrayList;
import java.util.List;
import org.apache.helix.zookeeper.impl.client.ZkClient;
import org.apache.helix.zookeeper.zkclient.exception.ZkBadVersionException;
import org.apache.helix.zookeeper.zkclient.exception.ZkException;
import org.apache.helix.zookeeper.zkclient.exception.ZkNoNodeException;
import org.apache.helix.zookeeper.zkclient.exception.ZkNodeExistsException;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs;

/** A transaction that begins with a check of the leader's znode. */
final class ZkFence implements Fence {
    private final ZkClient client;
    private final Op check;

    ZkFence(ZkClient client, Op check) {
        this.client = client;
        this.check = check;
    }

    @Override
    public boolean write(List<Write> writes) {
        List<Op> transaction = new ArrayList<>(List.of(check));
        for (Write write : writes) {
            transaction.add(
                    write.exists()
                            ? Op.setData(write.path(), write.data(), -1)
                            : Op.create(
                                    write.path(), write.data(), ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT));
        }
        try {
            client.multi(transaction);
            return true;
        } catch (ZkNodeExistsException | ZkNoNodeException e) {
            return false;
        } catch (ZkException | IllegalStateException e) {
            // The client repeats a write whose reply was lost, so even a refusal may follow a success.
            String why = e instanceof ZkBadVersionException
                    ? "another controller has taken over"
                    : "ZooKeeper does not answer";
            throw new WinnowException(
                    ErrorCode.OUTCOME_UNKNOWN,
                    "The change may or may not have taken effect: " + why + ". Send it again.",
                    e);
        }
    }
}
