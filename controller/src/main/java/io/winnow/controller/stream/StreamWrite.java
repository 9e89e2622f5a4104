package io.winnow.controller.stream;

import static java.util.Objects.requireNonNullElse;

import io.winnow.spi.data.TableType;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.Schema;
import io.winnow.table.config.StreamConfig;
import io.winnow.table.config.StreamConfig.StartingPoint;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Committed;
import io.winnow.table.state.StreamState;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a table write means for its stream. The broker is asked beforehand, since a commit waits for no one. */
public final class StreamWrite {
    private final @Nullable StreamState seen;
    private final @Nullable Opening opening;

    private StreamWrite(@Nullable StreamState seen, @Nullable Opening opening) {
        this.seen = seen;
        this.opening = opening;
    }

    public static StreamWrite prepare(@Nullable TableState before, TableConfig config, Instant now) {
        StreamConfig stream = config.ingestion().stream();
        StreamState seen = streamOf(before);
        if (stream == null || !StreamSteps.needsStart(before, stream)) {
            return new StreamWrite(seen, null);
        }
        StreamConfig old = before == null ? null : before.config().ingestion().stream();
        // A first start that is still pending keeps its time, unless the config now asks for another. A later one
        // comes from a resume, on which the config has no say.
        StartingPoint pending = seen != null
                        && seen.topic().equals(stream.topic())
                        && (seen.topicId() != null
                                || old == null
                                || old.startFrom().equals(stream.startFrom()))
                ? seen.pending()
                : null;
        StartingPoint point = requireNonNullElse(pending, stream.startFrom().asOf(now));
        return new StreamWrite(seen, Opening.ask(stream, point, StreamSteps.Found.storedIn(before), now));
    }

    /**
     * A keyed table that names no partitioning takes its topic's count when it is created, and keeps its own after
     * that. The count is written into its JSON, so that every later reading of it agrees.
     */
    public Parsed<TableConfig> partitioned(@Nullable TableState before, Parsed<TableConfig> parsed, Schema schema) {
        TableConfig config = parsed.value();
        boolean streams = config.ingestion().stream() != null || streamOf(before) != null;
        boolean named = !config.source()
                .at("/tableIndexConfig/segmentPartitionConfig/columnPartitionMap")
                .isEmpty();
        if (!streams || named || config.partitioning().fieldIds().isEmpty()) {
            return parsed;
        }
        StreamSteps.Found found = opening == null ? null : opening.found();
        int count = before != null
                ? before.config().partitioning().count()
                : found == null ? 1 : Math.min(found.offsets().size(), TableConfigParser.MAX_PARTITIONS);
        return count == 1
                ? parsed
                : new Parsed<>(
                        TableConfigParser.withPartitionCount(config, count, schema),
                        parsed.unrecognizedProperties(),
                        parsed.warnings());
    }

    /** To follow the change of the config, in its commit. */
    public List<Change> changes(@Nullable TableState before, TableConfig config) {
        StreamConfig stream = config.ingestion().stream();
        if (stream == null || !StreamSteps.needsStart(before, stream)) {
            return List.of();
        }
        StreamState current = streamOf(before);
        if (opening == null || generationOf(current) != generationOf(seen)) {
            throw new WinnowException(
                    ErrorCode.NOT_READY, "The stream of " + config.name() + " was changed meanwhile. Try again.");
        }
        return List.of(StreamSteps.open(before, stream.topic(), opening.point(), opening.found()));
    }

    /** Null for a table without a stream. */
    public Opening.@Nullable Start start(Committed committed, TableType type) {
        if (opening != null && committed.changes().stream().anyMatch(Change.AnnotateStream.class::isInstance)) {
            return opening.start();
        }
        return StreamTable.in(committed.state())
                .filter(stream -> stream.name().type() == type)
                .map(stream -> Opening.Start.unchanged(stream.config().topic(), stream.offsets()))
                .orElse(null);
    }

    private static @Nullable StreamState streamOf(@Nullable TableState table) {
        return table == null ? null : table.upkeep().stream();
    }

    private static long generationOf(@Nullable StreamState stream) {
        return stream == null ? -1 : stream.generation();
    }
}
