package io.winnow.spi.data;

/** The suffix of a table's name. Both types of one name share a schema. */
public enum TableType {
    OFFLINE,
    REALTIME
}
