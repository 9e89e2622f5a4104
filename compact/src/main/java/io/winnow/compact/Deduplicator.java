package io.winnow.compact;

import io.winnow.segment.Progress;
import io.winnow.segment.UnionFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds the winning rows of one folder. If the keys outgrow their memory, it divides them by hash and reads the key
 * columns once for each share, so it needs no disk.
 */
final class Deduplicator {
    private static final long HASHES = 1L << 32;
    private static final int ROWS_BETWEEN_REPORTS = 1 << 16;
    /** A guess from the first rows is far too high if later ones repeat their keys. */
    private static final int MAX_SPLIT = 8;

    private final UnionFiles reader;
    private final Path in;
    private final Plan.Folder folder;
    private final Plan.Deduplication columns;
    private final long maxBytes;
    private final Progress progress;
    private final long rows;
    private long scanned;

    /** The keys whose hash has its high half in {@code [from, to)}. */
    private record Share(long from, long to) {}

    private static final class Overflow extends IOException {
        private static final long serialVersionUID = 1L;
    }

    /** @param progress falls back when a share has to be divided */
    Deduplicator(UnionFiles reader, Path in, Plan.Folder folder, long maxBytes, Progress progress) {
        this.reader = reader;
        this.in = in;
        this.folder = folder;
        this.columns = folder.deduplication().orElseThrow();
        this.maxBytes = maxBytes;
        this.progress = progress;
        this.rows = folder.totals().rows();
    }

    /** One bitmap for each file of the folder. */
    List<RoaringBitmap> winners() throws IOException {
        long[][] words = folder.files().stream()
                .map(file -> new long[file.rows() / Long.SIZE + 1])
                .toArray(long[][]::new);
        Deque<Share> shares = new ArrayDeque<>(List.of(new Share(0, HASHES)));
        long keys = 0;
        while (!shares.isEmpty()) {
            Share share = shares.pop();
            try {
                WinnerTable table = scan(share);
                table.forEach((file, row) -> words[file][row / Long.SIZE] |= 1L << row);
                keys += table.keys();
            } catch (Overflow e) {
                long width = share.to() - share.from();
                long parts = Math.min(Math.min(MAX_SPLIT, width), rows / Math.max(1, scanned) + 1);
                for (long part = parts; part > 0; part--) {
                    shares.push(
                            new Share(share.from() + width * (part - 1) / parts, share.from() + width * part / parts));
                }
            }
        }
        List<RoaringBitmap> bitmaps =
                Arrays.stream(words).map(BitSetUtil::bitmapOf).toList();
        long winners =
                bitmaps.stream().mapToLong(RoaringBitmap::getLongCardinality).sum();
        if (winners != keys) {
            throw new IllegalStateException(winners + " rows won for " + keys + " keys");
        }
        return bitmaps;
    }

    private WinnerTable scan(Share share) throws IOException {
        WinnerTable table = new WinnerTable();
        scanned = 0;
        for (int i = 0; i < folder.files().size(); i++) {
            int file = i;
            InputFile input = folder.files().get(i);
            if (input.rows() == 0) {
                continue;
            }
            reader.scanKeys(
                    in.resolve(input.path()), columns.key(), columns.comparison(), (row, bytes, keyEnd, end) -> {
                        if (++scanned % ROWS_BETWEEN_REPORTS == 0) {
                            report(share);
                        }
                        long hash = WinnerTable.hash(bytes, keyEnd);
                        if (hash >>> 32 >= share.from() && hash >>> 32 < share.to()) {
                            table.offer((int) hash, bytes, keyEnd, end, file, row);
                            if (table.bytes() > maxBytes && table.keys() > 1 && share.to() - share.from() > 1) {
                                throw new Overflow();
                            }
                        }
                    });
            report(share);
        }
        return table;
    }

    private void report(Share share) throws IOException {
        progress.reached((share.from() + (double) (share.to() - share.from()) * scanned / rows) / HASHES);
    }
}
