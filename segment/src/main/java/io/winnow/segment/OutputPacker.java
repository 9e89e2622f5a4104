package io.winnow.segment;

import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.Crew;
import io.winnow.segment.file.EncodedGroup;
import io.winnow.segment.file.GroupBuilder;
import io.winnow.segment.file.GroupSize;
import io.winnow.spi.data.Codec;
import io.winnow.spi.execute.OutputLimits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Decides where row groups and files end. Estimates only choose when to look: a group is written after the exact size
 * of the file with it, footer included, was found to be within the limit.
 */
final class OutputPacker implements Closeable {
    /** A file with this share of its byte limit is not worth another row group. */
    private static final double FULL = 0.95;
    /** Halfway between full and too large, so that a fair estimate needs no second try. */
    private static final double AIM = 0.975;
    /** A file with this share of its byte limit may end early to let a group be copied into the next. */
    private static final double FULL_ENOUGH = 0.85;

    /** A row group may outgrow its size by this share, which spares it a long series of ever smaller batches. */
    private static final double SLACK = 0.125;

    private final List<Leaf> leaves;
    private final Codec codec;
    private final OutputLimits limits;
    private final GroupSize groupSize;
    private final Crew crew;
    private final OutputFiles files;
    /** Never has more rows than the current file may still take. */
    private GroupBuilder group;

    private boolean usable = true;
    /** The size of the current file if it were finished now. */
    private long fileBytes;
    /** What the open group adds to the file besides its pages, as last measured. */
    private long metadataBytes;
    /** Bytes in the file for each byte that is not compressed yet, as last measured. */
    private double compression = 1;

    /** The crew is closed with the packer. */
    OutputPacker(Path directory, List<Leaf> leaves, Map<String, String> metadata, OutputShape shape, Crew crew) {
        this.leaves = leaves;
        this.codec = shape.codec();
        this.limits = shape.limits();
        this.groupSize = shape.groupSize();
        this.crew = crew;
        this.files = new OutputFiles(directory, leaves, metadata, crew);
        this.group = new GroupBuilder(leaves, codec, crew);
    }

    Crew crew() {
        return crew;
    }

    Codec codec() {
        return codec;
    }

    /** Takes up to {@link #rowsWanted} rows, after which {@link #settle} must be called. */
    GroupBuilder group() {
        if (!usable) {
            throw new IllegalStateException("The writer is finished, closed or has failed");
        }
        return group;
    }

    /** How many rows of about this size to add before settling again; at least one. */
    int rowsWanted(long bytesPerRow) {
        return Math.max(1, roomFor(bytesPerRow));
    }

    /** How many rows of about this size still fit, if any. */
    int roomFor(long bytesPerRow) {
        double inGroup = Math.max(groupSize.bytes() - group.bufferedBytes(), SLACK * groupSize.bytes());
        double room = Math.min(inGroup, AIM * limits.maxBytes() - estimatedBytes());
        return (int) Math.min(rowsLeft(), room / Math.max(1, bytesPerRow));
    }

    /** Whether so many bytes, before compression, are several times what a row group is meant to hold. */
    boolean dwarfsGroup(long bytes) {
        return bytes / 3 > groupSize.bytes();
    }

    /** Whether {@link #settle} would now encode the open group. */
    boolean isDue() {
        return rowsLeft() == 0 || group.reaches(groupSize) || estimatedBytes() >= AIM * limits.maxBytes();
    }

    /** Ends the row group, and the file, if the rows just added call for it. */
    void settle() throws IOException {
        usable = false;
        if (rowsLeft() == 0 || group.reaches(groupSize)) {
            flush();
        } else if (estimatedBytes() >= AIM * limits.maxBytes()) {
            measure();
        }
        usable = true;
    }

    /** Whether a stored group is at least half as large as the groups that would be made of its rows. */
    boolean isWorthCopying(long rows, long bytes) {
        boolean large = rows * 2 >= Math.min(groupSize.rows(), limits.maxRows())
                || bytes * 2 >= Math.min(groupSize.bytes(), limits.maxBytes());
        long rowsInFile = (files.rows() + group.rows()) % limits.maxRows();
        boolean fitsFile = fileBytes + group.compressedBytes() + bytes <= limits.maxBytes()
                || (estimatedBytes() >= FULL_ENOUGH * limits.maxBytes() && bytes <= limits.maxBytes());
        return large && fitsFile && rows <= limits.maxRows() - rowsInFile;
    }

    /** Writes a whole group after the rows so far. Returns false if it would have to be cut. */
    boolean tryWrite(EncodedGroup whole) throws IOException {
        flush();
        long size = files.sizeWith(whole);
        if (size > limits.maxBytes() && fileBytes >= FULL_ENOUGH * limits.maxBytes()) {
            roll();
            size = files.sizeWith(whole);
        }
        if (size > limits.maxBytes() || whole.rows() > limits.maxRows() - files.rows()) {
            return false;
        }
        write(whole, size);
        return true;
    }

    /** The files are still deleted on close, until {@link #keep} is called. */
    List<SegmentFile> finish() throws IOException {
        group();
        usable = false;
        flush();
        roll();
        return files.finished();
    }

    void keep() {
        files.keep();
    }

    private long rowsLeft() {
        return Math.min(groupSize.rows(), limits.maxRows() - files.rows()) - group.rows();
    }

    private double estimatedBytes() {
        return fileBytes + metadataBytes + group.compressedBytes() + compression * group.openBytes();
    }

    private void measure() throws IOException {
        EncodedGroup encoded = group.snapshot();
        long size = files.sizeWith(encoded);
        metadataBytes = size - fileBytes - encoded.bytes();
        compression = (encoded.bytes() - group.compressedBytes() + 1.0) / (group.openBytes() + 1);
        if (size >= FULL * limits.maxBytes()) {
            place(encoded, size);
        }
    }

    private void flush() throws IOException {
        while (group.rows() > 0) {
            EncodedGroup encoded = group.snapshot();
            place(encoded, files.sizeWith(encoded));
        }
    }

    /** Writes the open group, or as many files as it fills, in which case its last rows stay open. */
    private void place(EncodedGroup encoded, long size) throws IOException {
        group = group.next();
        if (size <= limits.maxBytes()) {
            write(encoded, size);
            return;
        }
        files.awaitWrite();
        GroupCutter cutter = new GroupCutter(leaves, group, encoded, files::sizeWith);
        for (int from = 0; from < encoded.rows(); ) {
            GroupCutter.Piece piece = cutter.cut(from, fileBytes, (long) (FULL * limits.maxBytes()), limits.maxBytes());
            if (piece.fileBytes() <= limits.maxBytes()) {
                from += piece.encoded().rows();
                if (from == encoded.rows()) {
                    group = piece.builder();
                    return;
                }
                files.write(piece.encoded());
            } else if (files.rows() == 0) {
                throw new OutputTooLargeException(piece.fileBytes(), limits.maxBytes());
            }
            roll();
        }
    }

    private void write(EncodedGroup encoded, long size) throws IOException {
        files.write(encoded);
        fileBytes = size;
        if (files.rows() == limits.maxRows() || size >= FULL * limits.maxBytes()) {
            roll();
        }
    }

    private void roll() throws IOException {
        files.roll();
        fileBytes = 0;
    }

    @Override
    public void close() throws IOException {
        usable = false;
        try (crew) {
            files.close();
        }
    }
}
