package io.winnow.segment;

/** The smallest and largest non-null value of a column, as Java values of its type. */
public record ValueRange(Object min, Object max) {}
