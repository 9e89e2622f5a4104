package io.winnow.spi.data;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a segment's pages are compressed.
 *
 * @param level from 1 to 19 for ZSTD, and 0 for the others
 */
public record Codec(Kind kind, int level) {
    public static final Codec DEFAULT = new Codec(Kind.ZSTD, 1);
    private static final int MAX_ZSTD_LEVEL = 19;
    private static final Pattern SYNTAX = Pattern.compile("(ZSTD|SNAPPY|GZIP|LZ4|UNCOMPRESSED)(?::(\\d{1,2}))?");
    private static final String EXPECTED = "expected zstd, zstd:1 to zstd:19, snappy, gzip, lz4 or uncompressed";

    /** {@link #LZ4} is Parquet's LZ4_RAW. */
    public enum Kind {
        ZSTD,
        SNAPPY,
        GZIP,
        LZ4,
        UNCOMPRESSED
    }

    public Codec {
        if (kind == Kind.ZSTD ? level < 1 || level > MAX_ZSTD_LEVEL : level != 0) {
            throw new IllegalArgumentException(EXPECTED);
        }
    }

    /** Reads what {@link #toString()} writes, in any case. A bare {@code zstd} is level 1. */
    public static Codec parse(String text) {
        Matcher matcher = SYNTAX.matcher(text.toUpperCase(Locale.ROOT));
        if (!matcher.matches()) {
            throw new IllegalArgumentException(EXPECTED);
        }
        Kind kind = Kind.valueOf(matcher.group(1));
        String level = matcher.group(2);
        return new Codec(kind, level != null ? Integer.parseInt(level) : kind == Kind.ZSTD ? 1 : 0);
    }

    public static Codec of(SegmentInfo segment) {
        String mark = segment.metadata().get(Marks.CODEC);
        return mark == null ? DEFAULT : parse(mark);
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + (level == 0 ? "" : ":" + level);
    }
}
