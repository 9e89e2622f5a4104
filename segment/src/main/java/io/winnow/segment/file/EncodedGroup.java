package io.winnow.segment.file;

import io.winnow.segment.column.EncodedChunk;
import java.util.List;

/** A row group in memory, ready to be written at any position. */
public record EncodedGroup(int rows, List<EncodedChunk> chunks) {
    public long bytes() {
        return chunks.stream().mapToLong(EncodedChunk::bytes).sum();
    }
}
