package io.winnow.table.commit;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Receipt;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds new rows to all their partitions at once.
 *
 * @param segments in row order within each partition
 * @param cursors sources that this append advances
 */
public record AppendRows(
        TableRef table,
        List<StoredSegment> segments,
        List<Cursor> cursors,
        @Nullable Idempotency idempotency) implements Decision {
    private static final DateTimeFormatter NAME_TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmm'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** @param from the position that the writer read from, or null for a new source */
    public record Cursor(String source, @Nullable String from, String to) {}

    /** A client's key, and a digest of what it sent. */
    public record Idempotency(String key, String fingerprint) {
        /** The earlier answer to this very request, if there is one. */
        public Optional<Receipt> receipt(LogState state, TableRef table) {
            Receipt receipt = state.receipts().get(keyIn(table));
            if (receipt != null && !receipt.fingerprint().equals(fingerprint)) {
                throw new WinnowException(
                        ErrorCode.IDEMPOTENCY_KEY_REUSED,
                        "Idempotency-Key \"%s\" was used for another body at version %d. Give each batch its own key."
                                .formatted(key, receipt.version()));
            }
            return Optional.ofNullable(receipt);
        }

        private String keyIn(TableRef table) {
            return table.id() + "/" + key;
        }
    }

    @Override
    public List<Change> decide(LogState state, Instant now) {
        TableState current = Checks.sameTable(state, table);
        if (idempotency != null && idempotency.receipt(state, table).isPresent()) {
            return List.of();
        }
        Checks.dividedForRescale(current, segments);
        List<Segment> named = name(current, state, now);
        Change append = new Change.Append(table.name().type(), named, advance(current));
        if (idempotency == null) {
            return List.of(append);
        }
        long rows = named.stream().mapToLong(Segment::rows).sum();
        Receipt receipt = new Receipt(idempotency.fingerprint(), state.version() + 1, now, rows, Segment.names(named));
        return List.of(append, new Change.AnnotateReceipt(idempotency.keyIn(table), receipt));
    }

    private List<Segment> name(TableState current, LogState state, Instant now) {
        Sequences sequences = new Sequences(state);
        List<Segment> named = new ArrayList<>();
        for (StoredSegment segment : segments) {
            Checks.aboveFloor(state, segment.file());
            int partition = segment.partition();
            long sequence;
            String name;
            // An upload may have taken any name.
            do {
                sequence = sequences.next(partition);
                name = table.name().raw() + "__" + partition + "__" + sequence + "__" + NAME_TIME.format(now);
            } while (state.hasSegment(name));
            named.add(Folds.appended(segment.named(name, sequence, current, state, now), current.config(), now));
        }
        return named;
    }

    private Map<String, String> advance(TableState current) {
        Map<String, String> positions = new TreeMap<>();
        for (Cursor cursor : cursors) {
            String stored = current.cursors().get(cursor.source());
            if (!Objects.equals(stored, cursor.from())) {
                throw Checks.refused("Source " + cursor.source() + " is at " + stored + ", not at " + cursor.from());
            }
            positions.put(cursor.source(), cursor.to());
        }
        return positions;
    }
}
