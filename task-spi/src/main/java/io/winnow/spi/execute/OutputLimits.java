package io.winnow.spi.execute;

/** No output has more rows or more bytes than this. A single row that cannot fit fails the subtask. */
public record OutputLimits(long maxRows, long maxBytes) {
    public static final OutputLimits NONE = new OutputLimits(Long.MAX_VALUE, Long.MAX_VALUE);

    public OutputLimits {
        if (maxRows < 1 || maxBytes < 1) {
            throw new IllegalArgumentException("Limits must be positive: " + maxRows + " rows, " + maxBytes + " bytes");
        }
    }
}
