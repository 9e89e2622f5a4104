package io.winnow.cluster.zk;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.StoredFormat;
import java.util.List;
import java.util.Optional;
import org.apache.helix.zookeeper.impl.client.ZkClient;

/** One JSON znode for each kind of value. */
final class ZkValues implements SharedValues {
    private static final int MAX_BYTES = 256 * 1024;

    private final ZkClient client;
    private final String root;
    private final Fence fence;

    ZkValues(ZkClient client, String root, Fence fence) {
        this.client = client;
        this.root = root;
        this.fence = fence;
    }

    @Override
    public <T> Optional<T> read(StoredFormat<T> format) {
        return Coordination.call(() -> Optional.<byte[]>ofNullable(client.readData(path(format), true)))
                .map(bytes -> format.decode(bytes, "The znode " + path(format)));
    }

    @Override
    public <T> void write(StoredFormat<T> format, T value) {
        byte[] data = format.encode(value);
        if (data.length > MAX_BYTES) {
            throw new WinnowException(
                    ErrorCode.TOO_LARGE, "The cluster's " + format.kind() + " may take at most 256 KB. Remove some.");
        }
        String path = path(format);
        boolean written = false;
        while (!written) {
            written = fence.write(List.of(new Fence.Write(path, Coordination.call(() -> client.exists(path)), data)));
        }
    }

    private String path(StoredFormat<?> format) {
        return root + "/" + format.kind();
    }
}
