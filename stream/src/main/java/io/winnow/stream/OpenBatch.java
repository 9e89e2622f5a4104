package io.winnow.stream;

import static java.util.Objects.requireNonNull;

import io.winnow.ingest.StagedSegment;
import io.winnow.ingest.Staging;
import io.winnow.ingest.message.MessageDecoder;
import io.winnow.ingest.read.BadValueException;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.config.StreamConfig;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.StreamClaim;
import io.winnow.table.state.StreamState;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Messages that have been read since the last commit. Closing it deletes all its files. */
final class OpenBatch implements Closeable {
    /** A batch ends after the fetch that takes it past any of these. Rejected messages are held in memory. */
    record Limits(long messages, long bytes, int rejectedMessages, long rejectedBytes) {
        static final Limits DEFAULT = new Limits(500_000, 64L << 20, 10_000, 4L << 20);
    }

    private static final int MAX_REASON_LENGTH = 1_000;

    private final String topic;
    private final Staging staging;
    private final MessageDecoder decoder;
    private final Instant openedAt;
    private final SortedMap<Integer, Long> next = new TreeMap<>();
    private final List<RejectedMessage> rejected = new ArrayList<>();
    private List<StagedSegment> finished = List.of();
    private long messages;
    private long bytes;
    private long rejectedBytes;

    OpenBatch(Ledger.Definitions definitions, Path folder, Instant openedAt) throws IOException {
        StreamConfig stream = requireNonNull(definitions.config().ingestion().stream());
        this.topic = stream.topic();
        this.staging = new Staging(
                definitions.schema(), definitions.config(), stream.decoder().options(), folder);
        this.decoder = MessageDecoder.of(stream.decoder(), definitions.config(), staging.matcher());
        this.openedAt = openedAt;
    }

    Instant openedAt() {
        return openedAt;
    }

    /** The next offset of each partition that has moved. */
    Map<Integer, Long> next() {
        return next;
    }

    void add(Topic.Fetched fetched) throws IOException {
        for (Topic.Message message : fetched.messages()) {
            messages++;
            bytes += message.size();
            String reason = stage(message);
            if (reason != null) {
                rejectedBytes += message.size();
                rejected.add(new RejectedMessage(
                        topic,
                        message.partition(),
                        message.offset(),
                        message.timestampMs(),
                        message.key(),
                        message.value(),
                        reason.length() > MAX_REASON_LENGTH ? reason.substring(0, MAX_REASON_LENGTH) + "..." : reason));
            }
        }
        next.putAll(fetched.next());
    }

    /** Returns why the message, or a row of it, was refused. */
    private @Nullable String stage(Topic.Message message) throws IOException {
        List<@Nullable Object[]> rows;
        try {
            rows = decoder.decode(message.key(), message.value());
        } catch (WinnowException e) {
            if (e.code().retryable()) {
                throw e;
            }
            return e.getMessage();
        } catch (RuntimeException e) {
            // It would fail alike on every later try, and so stop its partition for good.
            return "The decoder failed: " + e;
        }
        staging.startMessage();
        String first = null;
        int refused = 0;
        for (int index = 0; index < rows.size(); index++) {
            try {
                staging.add(rows.get(index));
            } catch (BadValueException e) {
                if (refused++ == 0) {
                    first = e.at("Row " + (index + 1)).getMessage();
                }
            }
        }
        return first == null || rows.size() == 1
                ? first
                : "The table refused %d of the message's %d rows, and took the rest. %s"
                        .formatted(refused, rows.size(), first);
    }

    boolean isFull(Limits limits) {
        return messages >= limits.messages()
                || bytes >= limits.bytes()
                || rejected.size() >= limits.rejectedMessages()
                || rejectedBytes >= limits.rejectedBytes();
    }

    /** @param from the committed offsets, from which it was read */
    StreamBatch finish(StreamClaim claim, Map<Integer, Long> from) throws IOException {
        finished = staging.finish().segments();
        List<AppendRows.Cursor> cursors = new ArrayList<>();
        next.forEach((partition, offset) -> cursors.add(new AppendRows.Cursor(
                StreamState.source(partition),
                requireNonNull(from.get(partition)).toString(),
                offset.toString())));
        return new StreamBatch(claim, cursors, finished, rejected);
    }

    @Override
    public void close() throws IOException {
        staging.close();
        for (StagedSegment segment : finished) {
            Files.deleteIfExists(segment.file().path());
        }
    }
}
