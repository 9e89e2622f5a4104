package io.winnow.table.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.table.config.Partitioning;
import io.winnow.table.config.Schema;
import java.util.Arrays;
import org.apache.commons.codec.digest.MurmurHash2;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** Gives each row its partition, as Pinot's function of the same name does. Immutable, so thread-safe. */
public final class Partitioner {
    /** Kafka's seed, so that Murmur agrees with a producer's default partitioner. */
    private static final int MURMUR_SEED = 0x9747b28c;

    private final PartitionFunction function;
    private final int[] positions;
    private final int seed;
    private final int count;

    private Partitioner(PartitionFunction function, int[] positions, int seed, int count) {
        this.function = function;
        this.positions = positions;
        this.seed = seed;
        this.count = count;
    }

    public static Partitioner of(Partitioning partitioning, Schema schema) {
        PartitionFunction function = PartitionFunction.find(partitioning.function())
                .orElseThrow(
                        () -> new IllegalArgumentException("Unknown partition function " + partitioning.function()));
        int[] positions =
                partitioning.fieldIds().stream().mapToInt(schema::indexOf).toArray();
        if (positions.length > 1 && function != PartitionFunction.MURMUR) {
            throw new IllegalArgumentException("Only Murmur can partition by several columns");
        }
        int seed = Integer.parseInt(partitioning.functionConfig().getOrDefault(PartitionFunction.SEED, "0"));
        return new Partitioner(function, positions, seed, partitioning.count());
    }

    /**
     * The partition of a row whose values are in schema order. A null in the partition column gives 0.
     *
     * @throws IllegalArgumentException if the function is Modulo and the value is not a whole number
     */
    public int partition(@Nullable Object[] row) {
        // Modulo checks its value even for one partition, so that every stored row can be routed at another count.
        if (positions.length == 0 || (count == 1 && function != PartitionFunction.MODULO)) {
            return 0;
        }
        if (positions.length > 1) {
            return murmur(KeyEncoding.composite(row, positions));
        }
        Object value = row[positions[0]];
        if (value == null) {
            return 0;
        }
        String text = KeyEncoding.text(value);
        return switch (function) {
            case MURMUR -> murmur(text.getBytes(UTF_8));
            case MURMUR3 -> murmur3(text.getBytes(UTF_8));
            case MODULO -> modulo(text);
            case HASH_CODE -> byMagnitude(text.hashCode());
            case BYTE_ARRAY -> byMagnitude(Arrays.hashCode(text.getBytes(UTF_8)));
        };
    }

    private int murmur(byte[] bytes) {
        return (MurmurHash2.hash32(bytes, bytes.length, MURMUR_SEED) & Integer.MAX_VALUE) % count;
    }

    private int murmur3(byte[] bytes) {
        return (MurmurHash3.hash32x86(bytes, 0, bytes.length, seed) & Integer.MAX_VALUE) % count;
    }

    private int modulo(String text) {
        try {
            return Math.floorMod(Long.parseLong(text), count);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "expected a whole number that fits a LONG, because the table is partitioned by Modulo of this column",
                    e);
        }
    }

    private int byMagnitude(int hash) {
        return hash == Integer.MIN_VALUE ? 0 : Math.abs(hash) % count;
    }
}
