package io.winnow.segment;

import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.Crew;
import io.winnow.segment.file.EncodedGroup;
import io.winnow.segment.file.ParquetOutput;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The files of one merge or rolling write: those finished, and the current one, which its first row group creates. */
final class OutputFiles implements Closeable {
    private final Path directory;
    private final List<Leaf> leaves;
    private final Map<String, String> metadata;
    private final List<SegmentFile> finished = new ArrayList<>();
    private final Crew crew;
    private ParquetOutput output;
    /** The last group, while another thread writes it. */
    private Crew.@Nullable Round writing;

    private @Nullable ChecksummedFile file;

    OutputFiles(Path directory, List<Leaf> leaves, Map<String, String> metadata, Crew crew) {
        this.crew = crew;
        this.metadata = metadata;
        this.directory = directory;
        this.leaves = leaves;
        this.output = new ParquetOutput(leaves, metadata);
    }

    /** Rows in the current file. */
    long rows() {
        return output.rows();
    }

    /** The size of the current file if it were finished after this group. */
    long sizeWith(EncodedGroup group) {
        return output.sizeWith(group);
    }

    void write(EncodedGroup group) throws IOException {
        if (file == null) {
            Files.createDirectories(directory);
            file = new ChecksummedFile(directory.resolve(UUID.randomUUID() + ".parquet"));
        }
        awaitWrite();
        OutputStream out = file.stream();
        List<byte[]> parts = output.append(group);
        writing = crew.start(group.bytes(), unused -> ParquetOutput.drain(parts, out));
    }

    /** Returns once every group is in its file, and out of memory. */
    void awaitWrite() throws IOException {
        Crew.Round last = writing;
        writing = null;
        if (last != null) {
            last.finish();
        }
    }

    /** Finishes the current file, if it has rows. */
    void roll() throws IOException {
        awaitWrite();
        if (file != null) {
            finished.add(file.keep(output.rows(), output.finish(file.stream())));
            file = null;
            output = new ParquetOutput(leaves, metadata);
        }
    }

    List<SegmentFile> finished() {
        return List.copyOf(finished);
    }

    /** Hands the finished files over, so that closing spares them. */
    void keep() {
        finished.clear();
    }

    @Override
    public void close() throws IOException {
        ChecksummedFile unfinished = file;
        try (unfinished) {
            awaitWrite();
        } finally {
            for (SegmentFile segment : finished) {
                Files.deleteIfExists(segment.path());
            }
            finished.clear();
        }
    }
}
