package io.winnow.stream;

import io.winnow.ingest.StagedSegment;
import io.winnow.segment.SegmentFile;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.json.Json;
import io.winnow.table.state.StreamClaim;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** All that came of some ranges of a topic. It travels to the controller as one ZIP archive, so as one request. */
public record StreamBatch(
        StreamClaim claim,
        List<AppendRows.Cursor> cursors,
        List<StagedSegment> segments,
        List<RejectedMessage> rejected) {

    private record Entry(
            int partition,
            long rows,
            long bytes,
            long crc,
            @Nullable TimeRange timeRange) {}

    private record Contents(
            StreamClaim claim, List<AppendRows.Cursor> cursors, List<Entry> segments, List<RejectedMessage> rejected) {}

    public void writeTo(Path archive) throws IOException {
        List<Entry> entries = segments.stream()
                .map(segment -> new Entry(
                        segment.partition(),
                        segment.file().rows(),
                        segment.file().bytes(),
                        segment.file().crc(),
                        segment.timeRange()))
                .toList();
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            zip.putNextEntry(new ZipEntry("contents.json"));
            zip.write(Json.bytes(new Contents(claim, cursors, entries, rejected)));
            for (int index = 0; index < segments.size(); index++) {
                zip.putNextEntry(new ZipEntry(index + ".parquet"));
                Files.copy(segments.get(index).file().path(), zip);
            }
        }
    }

    /** Unpacks the segments into the folder, under names of its own. */
    public static StreamBatch read(InputStream archive, Path folder) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(archive))) {
            Contents contents = Json.MAPPER.readValue(next(zip).readAllBytes(), Contents.class);
            List<StagedSegment> segments = new ArrayList<>();
            for (Entry entry : contents.segments()) {
                Path file = folder.resolve("received-" + segments.size() + ".parquet");
                Files.copy(next(zip), file);
                segments.add(new StagedSegment(
                        new SegmentFile(file, entry.rows(), entry.bytes(), entry.crc()),
                        entry.partition(),
                        entry.timeRange()));
            }
            return new StreamBatch(contents.claim(), contents.cursors(), segments, contents.rejected());
        }
    }

    private static InputStream next(ZipInputStream zip) throws IOException {
        if (zip.getNextEntry() == null) {
            throw new EOFException("A stream's batch was cut off");
        }
        return zip;
    }
}
