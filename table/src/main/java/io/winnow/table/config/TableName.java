package io.winnow.table.config;

import io.winnow.spi.data.TableType;
import java.util.Arrays;
import java.util.Optional;

/** A table's name without its suffix, and its type. */
public record TableName(String raw, TableType type) {
    /** The name with any type suffix removed. */
    public static String rawOf(String name) {
        return typeOf(name)
                .map(type -> name.substring(0, name.length() - type.name().length() - 1))
                .orElse(name);
    }

    /** The type that the name's suffix gives, if it has one. */
    public static Optional<TableType> typeOf(String name) {
        return Arrays.stream(TableType.values())
                .filter(type -> name.endsWith("_" + type))
                .findFirst();
    }

    @Override
    public String toString() {
        return raw + "_" + type;
    }
}
