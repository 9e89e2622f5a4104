package io.winnow.spi.execute;

/** A finished local file that becomes a segment if the executor returns it. */
public interface Output {
    long rows();

    long bytes();

    /** This output with one more entry in its {@link io.winnow.spi.data.SegmentInfo#metadata()}. */
    Output withMetadata(String key, String value);
}
