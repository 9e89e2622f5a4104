package io.winnow.spi.execute;

import java.util.Map;

/** A finished local file that becomes a segment if the executor returns it. */
public interface Output {
    long rows();

    long bytes();

    /** This output with one more entry in its {@link io.winnow.spi.data.SegmentInfo#metadata()}. */
    Output withMetadata(String key, String value);

    default Output withMetadata(Map<String, String> entries) {
        Output marked = this;
        for (Map.Entry<String, String> entry : entries.entrySet()) {
            marked = marked.withMetadata(entry.getKey(), entry.getValue());
        }
        return marked;
    }
}
