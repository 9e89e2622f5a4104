package io.winnow.cluster.access;

/** What a caller may do. */
public enum Right {
    READ,
    ADMIN
}
