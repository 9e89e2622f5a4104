package io.winnow.table.partition;

import io.winnow.table.config.Partitioning;
import java.util.Arrays;
import java.util.Optional;

/** The partition functions, under the names that {@link Partitioning#function()} stores. */
public enum PartitionFunction {
    MURMUR("Murmur"),
    MURMUR3("Murmur3"),
    MODULO("Modulo"),
    HASH_CODE("HashCode"),
    BYTE_ARRAY("ByteArray");

    /** The key of Murmur3's seed in {@link Partitioning#functionConfig()}. */
    public static final String SEED = "seed";

    private final String canonicalName;

    PartitionFunction(String canonicalName) {
        this.canonicalName = canonicalName;
    }

    /** Finds a function by Pinot's name for it, in any case. */
    public static Optional<PartitionFunction> find(String name) {
        if (name.equalsIgnoreCase("Murmur2")) {
            return Optional.of(MURMUR);
        }
        return Arrays.stream(values())
                .filter(function -> function.canonicalName.equalsIgnoreCase(name))
                .findFirst();
    }

    public String canonicalName() {
        return canonicalName;
    }
}
