package io.winnow.segment.file;

/** A row group ends when it reaches either bound. They also bound the memory of a writer. */
public record GroupSize(int rows, long bytes) {
    public static final GroupSize DEFAULT = new GroupSize(1 << 20, 32 << 20);
}
