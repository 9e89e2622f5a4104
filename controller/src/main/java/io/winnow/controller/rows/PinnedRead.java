package io.winnow.controller.rows;

import io.winnow.ingest.RowEncoder;
import io.winnow.segment.DamagedSegmentException;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.Column;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Pin;
import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalFile;
import io.winnow.table.validity.SegmentValidity;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * One version's segments with their bitmaps. Their files stay until this is closed.
 *
 * @param segments in commit order, an OFFLINE table's first
 */
public record PinnedRead(Pin pin, List<SegmentValidity> segments, DeepStore store, Opener opener)
        implements AutoCloseable {
    /** Gives a segment's file, with its CRC checked. */
    @FunctionalInterface
    public interface Opener {
        LocalFile open(Segment segment) throws IOException;
    }

    /** @param validRows rows that hold their key; {@code tombstones} of them mark it deleted */
    public record ListedFile(
            String segment, URI uri, int partition, long bytes, long rows, long validRows, long tombstones) {}

    public long version() {
        return pin.state().version();
    }

    /** Those of one of the tables that were read. */
    public List<SegmentValidity> segmentsOf(TableState table) {
        return segments.stream()
                .filter(validity -> {
                    LiveSegment live = table.segments().get(validity.segment().name());
                    return live != null
                            && live.segment().id().equals(validity.segment().id());
                })
                .toList();
    }

    public List<ListedFile> files() {
        return segments.stream().map(this::describe).toList();
    }

    /** Writes the visible rows. After a failure the output has no proper ending. */
    public void export(RowEncoder.Factory format, OutputStream out) throws IOException {
        List<Column> columns = pin.state().tableSchema().columns();
        try (RowEncoder encoder = format.open(columns, out)) {
            for (SegmentValidity validity : segments) {
                RoaringBitmap visible = validity.visible();
                if (!visible.isEmpty()) {
                    copy(validity.segment(), visible, columns, encoder);
                }
            }
            encoder.finish();
        }
    }

    private void copy(Segment segment, RoaringBitmap visible, List<Column> columns, RowEncoder encoder)
            throws IOException {
        try (LocalFile file = opener.open(segment);
                SegmentReader reader = SegmentReader.open(file.path())) {
            for (RowCursor rows = reader.read(columns, visible); rows.next(); ) {
                encoder.write(rows.row());
            }
        } catch (DamagedSegmentException | NoSuchFileException e) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE,
                    "The file of segment %s is damaged or missing. Restore %s from a backup."
                            .formatted(segment.name(), segment.file()),
                    e);
        }
    }

    private ListedFile describe(SegmentValidity validity) {
        Segment segment = validity.segment();
        return new ListedFile(
                segment.name(),
                store.uri(segment.file()),
                segment.partition(),
                segment.bytes(),
                segment.rows(),
                validity.valid().getLongCardinality(),
                validity.tombstones().getLongCardinality());
    }

    @Override
    public void close() {
        pin.close();
    }
}
