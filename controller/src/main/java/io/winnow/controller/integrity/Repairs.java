package io.winnow.controller.integrity;

import io.winnow.cluster.Scratch;
import io.winnow.cluster.helix.Routing;
import io.winnow.cluster.http.ReadRate;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.controller.catalog.Catalog;
import io.winnow.segment.Crc;
import io.winnow.table.commit.DamageSteps;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a segment's file in the deep store sound again from a server's copy, or records that there is none. */
public record Repairs(DeepStore store, ServerClient servers, Path scratch) {
    private static final Logger LOG = LoggerFactory.getLogger(Repairs.class);

    public enum Outcome {
        SOUND,
        REPAIRED,
        /** Every live server has answered, and none has a sound copy. */
        LOST,
        /** A server that may have a copy gave no answer. */
        UNANSWERED;

        public boolean isUsable() {
            return this == SOUND || this == REPAIRED;
        }
    }

    public Outcome restore(TableLog log, TableRef table, Segment segment) throws IOException {
        Outcome outcome = StoredFiles.isSound(store, segment) ? Outcome.SOUND : fromServers(table, segment);
        DamageSteps steps = new DamageSteps(table, segment);
        if (outcome.isUsable()) {
            log.commit(steps.healed());
        } else if (!log.commit(steps.found()).changes().isEmpty()) {
            LOG.error(nextStep(table.name(), segment));
        }
        return outcome;
    }

    /** For a role that has met a bad file. The segment may be long gone. */
    public void restore(TableLog log, TableRef table, String segmentId) throws IOException {
        try (Pin pin = log.pin()) {
            Optional<Segment> segment = pin.state().find(table).flatMap(found -> found.neededById(segmentId));
            if (segment.isPresent()) {
                restore(log, table, segment.get());
            }
        }
    }

    /** A server with a copy may have come back, or an operator may have restored the file. */
    public void retryAll(Catalog catalog) {
        catalog.forEachLog("repair the segments of", log -> {
            for (TableState table : log.state().tables().values()) {
                for (Segment segment : table.damaged()) {
                    restore(log, TableRef.of(table), segment);
                }
            }
        });
    }

    /**
     * The whole file is checked first, since a reader may not notice a wrong bit in a header.
     *
     * @throws WinnowException {@code DAMAGED_STORE} if it is bad and cannot be repaired
     */
    public LocalFile open(TableLog log, TableRef table, Segment segment) throws IOException {
        Optional<LocalFile> file = openIfSound(segment);
        if (file.isEmpty() && restore(log, table, segment).isUsable()) {
            file = openIfSound(segment);
        }
        return file.orElseThrow(() -> new WinnowException(ErrorCode.DAMAGED_STORE, nextStep(table.name(), segment)));
    }

    public static String nextStep(TableName table, Segment segment) {
        return "The file of segment %2$s is damaged or missing, and no server gave a sound copy. Restore %3$s from a backup, or give its rows up with bin/winnow abandon %1$s %2$s."
                .formatted(table, segment.name(), segment.file());
    }

    private Optional<LocalFile> openIfSound(Segment segment) throws IOException {
        LocalFile file = null;
        boolean sound = false;
        try {
            file = store.localFile(segment.file());
            sound = Crc.of(file.path()) == segment.crc();
            return sound ? Optional.of(file) : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } finally {
            if (file != null && !sound) {
                file.close();
            }
        }
    }

    private Outcome fromServers(TableRef table, Segment segment) throws IOException {
        PartitionId partition = new PartitionId(table, segment.partition());
        List<Routing.Endpoint> live = servers.everyServer();
        Outcome failure = live.isEmpty() ? Outcome.UNANSWERED : Outcome.LOST;
        try (Scratch folder = Scratch.under(scratch)) {
            for (Routing.Endpoint server : live) {
                Path copy = folder.path().resolve("copy");
                try {
                    servers.download(server, partition, segment, copy, ReadRate.UNLIMITED);
                } catch (WinnowException e) {
                    failure = e.code() == ErrorCode.NOT_FOUND ? failure : Outcome.UNANSWERED;
                    continue;
                }
                if (Crc.of(copy) == segment.crc()) {
                    put(segment, copy);
                    LOG.warn("Repaired {} from the copy on {}", segment.file(), server.instanceId());
                    return Outcome.REPAIRED;
                }
            }
        }
        return failure;
    }

    private void put(Segment segment, Path copy) throws IOException {
        try (InputStream content = Files.newInputStream(copy)) {
            store.put(segment.file(), content);
        }
        if (!StoredFiles.isSound(store, segment)) {
            throw new IOException(segment.file() + " does not read back as it was written");
        }
    }
}
