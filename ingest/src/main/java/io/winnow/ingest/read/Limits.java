package io.winnow.ingest.read;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.Locale;

/** Bounds that keep a request's memory small whatever it sends. */
public final class Limits {
    /** Characters of a row's text or, in Parquet and Avro, of its values. */
    public static final int ROW_LENGTH = 16 << 20;

    /** Items in all the lists and maps of a row. Each costs an object, so the row's length does not bound them well. */
    public static final int ROW_ITEMS = 1_000_000;

    /** Names in one header, object or Parquet schema. */
    public static final int COLUMNS = 10_000;

    /** Levels of objects and arrays, or of Parquet groups. */
    public static final int NESTING = 100;

    public static final int PARQUET_FOOTER_BYTES = 32 << 20;

    /** One page and the dictionary of each column that is read, uncompressed, together. */
    public static final int PARQUET_PAGE_BYTES = 256 << 20;

    /** What a gzip file may hold. A request has the limit of its body instead. */
    public static final long INFLATED_BYTES = 256L << 30;

    private Limits() {}

    /** @param subject what is too large, as the opening of a sentence */
    public static WinnowException exceeded(String subject, long limit, String unit) {
        return new WinnowException(
                ErrorCode.TOO_LARGE,
                String.format(Locale.ROOT, "%s is over the limit of %,d %s.", subject, limit, unit));
    }
}
