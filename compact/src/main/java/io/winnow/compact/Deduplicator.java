package io.winnow.compact;

import io.winnow.segment.ColumnBatches;
import io.winnow.segment.KeyHasher;
import io.winnow.segment.Progress;
import io.winnow.segment.UnionFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds the winning rows of one folder, on several threads. If the keys outgrow their memory, it divides them by hash and
 * reads the key columns once for each share, so it needs no disk.
 */
final class Deduplicator {
    /** A guess from the first rows is far too high if later ones repeat their keys. */
    private static final int MAX_SPLIT = 8;
    /** Enough for the threads to end at about the same time. Each slice reads a footer and a page again. */
    private static final int SLICES_PER_THREAD = 8;
    /** Rows on their way to the table stay a small part of its memory, so that an overflow is noticed early. */
    private static final int KEY_BYTES_PER_CANDIDATE = 256;

    private final UnionFiles reader;
    private final Path in;
    private final Plan.Folder folder;
    private final Plan.Deduplication columns;
    private final Resources resources;
    private final Progress progress;
    private final long rows;
    private final KeyHasher.Secret secret = KeyHasher.Secret.random();
    private final long[][] winners;

    /** Rows {@code [from, to)} of one of the folder's files. */
    private record Slice(int file, int from, int to) {}

    /** @param progress is told by one thread at a time, and falls back when a share has to be divided */
    Deduplicator(UnionFiles reader, Path in, Plan.Folder folder, Resources resources, Progress progress) {
        this.reader = reader;
        this.in = in;
        this.folder = folder;
        this.columns = folder.deduplication().orElseThrow();
        this.resources = resources;
        this.progress = progress;
        this.rows = folder.totals().rows();
        this.winners = folder.files().stream()
                .map(file -> new long[file.rows() / Long.SIZE + 1])
                .toArray(long[][]::new);
    }

    /** One bitmap for each file of the folder. */
    List<RoaringBitmap> winners() throws IOException, InterruptedException {
        long keys = markWinners();
        List<RoaringBitmap> bitmaps =
                Arrays.stream(winners).map(BitSetUtil::bitmapOf).toList();
        long won = bitmaps.stream().mapToLong(RoaringBitmap::getLongCardinality).sum();
        if (won != keys) {
            throw new IllegalStateException(won + " rows won for " + keys + " keys");
        }
        return bitmaps;
    }

    /** Returns the number of keys. */
    private long markWinners() throws IOException, InterruptedException {
        Deque<Share> shares = new ArrayDeque<>(List.of(Share.ALL));
        long keys = 0;
        while (!shares.isEmpty()) {
            Pass pass = new Pass(shares.pop());
            pass.run();
            if (pass.overflowed) {
                List<Share> parts = pass.share.divide(Math.min(MAX_SPLIT, rows / pass.scanned + 1));
                for (int part = parts.size() - 1; part >= 0; part--) {
                    shares.push(parts.get(part));
                }
            } else {
                keys += pass.table.finish(resources.threads(), this::mark);
            }
        }
        return keys;
    }

    private void mark(long rank) {
        int row = Candidates.rowOf(rank);
        winners[Candidates.fileOf(rank)][row / Long.SIZE] |= 1L << row;
    }

    private List<Slice> slices() {
        long longest = Math.max(Candidates.CAPACITY, rows / resources.threads() / SLICES_PER_THREAD);
        List<Slice> slices = new ArrayList<>();
        for (int file = 0; file < folder.files().size(); file++) {
            long fileRows = folder.files().get(file).rows();
            long parts = (fileRows + longest - 1) / longest;
            for (long part = 0; part < parts; part++) {
                slices.add(new Slice(file, (int) (fileRows * part / parts), (int) (fileRows * (part + 1) / parts)));
            }
        }
        return slices;
    }

    /** One reading of the key columns, for one share. It stops early if that does not fit. */
    private final class Pass {
        final Share share;
        final WinnerTable table = new WinnerTable(rows, resources.keyBytes());
        volatile boolean overflowed;
        long scanned;

        Pass(Share share) {
            this.share = share;
        }

        void run() throws IOException, InterruptedException {
            Queue<Slice> slices = new ConcurrentLinkedQueue<>(slices());
            int threads = Math.min(resources.threads(), slices.size());
            Parallel.map(Collections.nCopies(threads, slices), threads, this::scanAll);
        }

        private Pass scanAll(Queue<Slice> slices) throws IOException {
            long room = resources.keyBytes() / resources.threads() / KEY_BYTES_PER_CANDIDATE;
            Candidates candidates = new Candidates(secret, share, columns, Math.min(rows, room));
            WinnerShard.Slots slots = new WinnerShard.Slots();
            for (Slice slice = slices.poll(); slice != null && !overflowed; slice = slices.poll()) {
                scan(slice, candidates, slots);
            }
            offer(candidates, slots);
            return this;
        }

        private void scan(Slice slice, Candidates candidates, WinnerShard.Slots slots) throws IOException {
            InputFile file = folder.files().get(slice.file());
            Path path = in.resolve(file.path());
            try (ColumnBatches batches = reader.read(path, columns.names())) {
                if (batches.rowsInFile() != file.rows()) {
                    throw Problems.changed(path);
                }
                for (int row = slice.from(); row < slice.to() && !overflowed; ) {
                    int count = candidates.add(batches, batches.read(row, slice.to()), slice.file(), row);
                    row += count;
                    report(count);
                    if (candidates.isFull()) {
                        offer(candidates, slots);
                    }
                }
                batches.finish();
            }
        }

        private void offer(Candidates candidates, WinnerShard.Slots slots) {
            if (!table.offer(candidates, slots) && share.isDivisible()) {
                overflowed = true;
            }
            candidates.clear();
        }

        private synchronized void report(int moreRows) throws IOException {
            scanned += moreRows;
            progress.reached(share.progress((double) scanned / rows));
        }
    }
}
