package io.winnow.segment.file;

import io.winnow.segment.column.ChunkEncoder;
import io.winnow.segment.column.ColumnSource;
import io.winnow.segment.column.DecodedPage;
import io.winnow.segment.column.EncodedChunk;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.column.PageCompressor;
import io.winnow.spi.data.Codec;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers one row group in memory, from Java rows or from the columns of another group. */
public final class GroupBuilder {
    private final List<Leaf> leaves;
    private final ChunkEncoder[] encoders;
    private final DecodedPage[] staged;
    private final Crew crew;
    private int rows;

    public GroupBuilder(List<Leaf> leaves, Codec codec) {
        this(leaves, codec, Crew.ALONE);
    }

    public GroupBuilder(List<Leaf> leaves, Codec codec, Crew crew) {
        this(leaves, leaves.stream().map(leaf -> new ChunkEncoder(leaf, new PageCompressor(codec))), crew);
    }

    private GroupBuilder(List<Leaf> leaves, Stream<ChunkEncoder> encoders, Crew crew) {
        this.leaves = leaves;
        this.crew = crew;
        this.encoders = encoders.toArray(ChunkEncoder[]::new);
        this.staged = leaves.stream().map(DecodedPage::new).toArray(DecodedPage[]::new);
    }

    /** An empty builder for the rows after these. */
    public GroupBuilder next() {
        return new GroupBuilder(leaves, Arrays.stream(encoders).map(ChunkEncoder::next), crew);
    }

    /** @throws IllegalArgumentException if a value does not suit its column, in which case nothing is added */
    public void add(@Nullable Object[] row) {
        if (row.length != leaves.size()) {
            throw new IllegalArgumentException("A row has " + row.length + " values for " + leaves.size() + " columns");
        }
        for (int i = 0; i < row.length; i++) {
            staged[i].set(row[i]);
        }
        for (int i = 0; i < row.length; i++) {
            encoders[i].add(staged[i], 0);
        }
        rows++;
    }

    /**
     * Adds the first {@code count} of the ascending source rows. Each column is one job for the crew.
     *
     * @param sourceBytes the size of each source
     */
    public void add(List<ColumnSource> sources, long[] sourceBytes, int[] sourceRows, int count) throws IOException {
        crew.forEach(sourceBytes, i -> sources.get(i).copy(sourceRows, count, encoders[i]));
        rows += count;
    }

    /** Has the sources add the rows that they {@link ColumnSource#release hold back}, as a snapshot needs. */
    public void release(List<ColumnSource> sources, long[] sourceBytes) throws IOException {
        crew.forEach(sourceBytes, i -> sources.get(i).release(encoders[i]));
    }

    public int rows() {
        return rows;
    }

    public long compressedBytes() {
        long bytes = 0;
        for (ChunkEncoder encoder : encoders) {
            bytes += encoder.compressedBytes();
        }
        return bytes;
    }

    /** Bytes that are not compressed yet. */
    public long openBytes() {
        long bytes = 0;
        for (ChunkEncoder encoder : encoders) {
            bytes += encoder.openBytes();
        }
        return bytes;
    }

    public long bufferedBytes() {
        return compressedBytes() + openBytes();
    }

    public boolean reaches(GroupSize size) {
        return rows >= size.rows() || bufferedBytes() >= size.bytes();
    }

    /** The group as it would be if it ended here. It needs a row, and more may follow. */
    public EncodedGroup snapshot() throws IOException {
        EncodedChunk[] chunks = new EncodedChunk[encoders.length];
        long[] open = Arrays.stream(encoders).mapToLong(ChunkEncoder::openBytes).toArray();
        crew.forEach(open, i -> chunks[i] = encoders[i].snapshot());
        return new EncodedGroup(rows, List.of(chunks));
    }
}
