package io.winnow.server;

import io.winnow.cluster.helix.Routing;
import io.winnow.cluster.http.ReadRate;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.segment.Crc;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where a server gets files: the deep store, and for a segment that is bad there, any server that has a copy. */
record Sources(ControllerClient controller, ServerClient peers) {
    private static final Logger LOG = LoggerFactory.getLogger(Sources.class);

    /** Leaves the file with the segment's CRC, or absent. */
    void download(PartitionId partition, Segment segment, Path file) throws IOException {
        try {
            controller.download(segment.file(), file, ReadRate.UNLIMITED);
            requireCrc(segment, file);
        } catch (WinnowException inStore) {
            Files.deleteIfExists(file);
            if (inStore.code().retryable()) {
                throw inStore;
            }
            controller.reportDamage(partition, segment);
            if (!fromPeer(partition, segment, file)) {
                throw inStore;
            }
            LOG.warn("Took another server's copy instead: {}", inStore.getMessage());
        }
    }

    private boolean fromPeer(PartitionId partition, Segment segment, Path file) throws IOException {
        for (Routing.Endpoint peer : peers.everyServer()) {
            Path partial = file.resolveSibling(file.getFileName() + ".part");
            try {
                requireCrc(segment, peers.download(peer, partition, segment, partial, ReadRate.UNLIMITED));
                Files.move(partial, file, StandardCopyOption.REPLACE_EXISTING);
                return true;
            } catch (WinnowException e) {
                LOG.debug("{} has no sound copy of {}", peer.instanceId(), segment.name(), e);
            }
        }
        return false;
    }

    private static void requireCrc(Segment segment, Path file) throws IOException {
        long crc = Crc.of(file);
        if (crc != segment.crc()) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE,
                    "Segment %s should have CRC %d, and its file %s in the deep store has %d. Restore that file, or abandon the segment."
                            .formatted(segment.name(), segment.crc(), segment.file(), crc));
        }
    }
}
