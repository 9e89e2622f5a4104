package io.winnow.spi.data;

/** A column's type. Each constant names the Java class of its values; a multi-value column holds a list of them. */
public enum DataType {
    /** {@link Integer}. */
    INT,
    /** {@link Long}. */
    LONG,
    /** {@link Float}. */
    FLOAT,
    /** {@link Double}. */
    DOUBLE,
    /** {@link java.math.BigDecimal} of at most 38 digits, with exactly the column's scale. */
    BIG_DECIMAL,
    /** {@link Boolean}. */
    BOOLEAN,
    /** {@link java.time.Instant} in whole microseconds. */
    TIMESTAMP,
    /** {@link String}. */
    STRING,
    /** {@link String} that holds one JSON value. */
    JSON,
    /** {@link Bytes}. */
    BYTES,
    /** {@link java.util.UUID}. */
    UUID
}
