package io.winnow.minion;

import io.winnow.cluster.http.ReadRate;
import io.winnow.cluster.wire.Attempt;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.cluster.wire.ValidDocIds;
import io.winnow.segment.Crc;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import io.winnow.table.validity.SegmentValidity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets inputs and their bitmaps, and lets nothing through whose CRC is not the one in the log. */
record InputFetcher(
        SubtaskRef subtask,
        Attempt.Assignment assignment,
        ControllerClient controller,
        ServerClient servers,
        ReadRate rate) {
    private static final Logger LOG = LoggerFactory.getLogger(InputFetcher.class);

    /** From the deep store, or from a server if that copy is missing or damaged. */
    Path download(Segment segment, Path folder) {
        PartitionId partition = assignment.partition();
        if (segment.partition() != partition.partition()) {
            throw new WinnowException(
                    ErrorCode.PLUGIN_FAULT, "Segment " + segment.name() + " is not in " + partition + ".");
        }
        Path file = folder.resolve(segment.id() + ".parquet");
        try {
            Workshop.PATIENCE.run(() -> controller.download(segment.file(), file, rate));
            return checked(segment, file, "its file in the deep store");
        } catch (WinnowException inStore) {
            if (Thread.currentThread().isInterrupted()) {
                // The attempt was stopped, which says nothing about the file.
                throw inStore;
            }
            if (!inStore.code().retryable()) {
                controller.reportDamage(partition, segment);
            }
            LOG.warn("Subtask {}: {} Asking a server for its copy.", subtask, inStore.getMessage());
            try {
                return servers.askAny(
                        partition,
                        servers.everyServer(),
                        server ->
                                checked(segment, servers.download(server, partition, segment, file, rate), "its copy"));
            } catch (WinnowException onServers) {
                if (inStore.code().retryable()) {
                    throw inStore;
                }
                throw new BadInput(
                        onServers.code().retryable() ? AttemptFailure.Kind.TRANSIENT : AttemptFailure.Kind.FATAL,
                        segment.name(),
                        inStore.getMessage() + " No server has a sound copy. " + onServers.getMessage() + " Restore "
                                + segment.file() + " from a backup.",
                        onServers);
            }
        }
    }

    /** Any replica's bitmap is safe, however stale: a row that has lost its key meanwhile is born invalid. */
    Input withBitmaps(Segment segment, Path file) {
        if (!assignment.hasKeys()) {
            return new Input(segment, file, SegmentValidity.allValid(segment).valid(), new RoaringBitmap());
        }
        return Workshop.PATIENCE.get(() -> servers.askAny(assignment.partition(), server -> {
            ValidDocIds.Bitmap answer = servers.bitmap(
                    server, assignment.partition(), segment.name(), ValidDocIds.Type.IN_MEMORY, assignment.version());
            requireCrc(segment, answer.segmentCrc(), "the bitmap is of a copy that");
            return new Input(segment, file, answer.bitmap(), answer.tombstones());
        }));
    }

    private static Path checked(Segment segment, Path file, String what) {
        try {
            requireCrc(segment, Long.toString(Crc.of(file)), what);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void requireCrc(Segment segment, String actual, String what) {
        if (!Long.toString(segment.crc()).equals(actual)) {
            throw new WinnowException(
                    ErrorCode.CRC_MISMATCH,
                    "Segment %s should have CRC %d, and %s has CRC %s."
                            .formatted(segment.name(), segment.crc(), what, actual));
        }
    }
}
