package io.winnow.table.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.node.NullNode;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.Partitioning;
import io.winnow.table.config.Schema;
import io.winnow.table.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The figures here are a stored format: a change that fails them would split stored keys across partitions. */
class PartitionerTest {
    /** With this many partitions, a partition shows the whole hash but its sign. */
    private static final int ALL = Integer.MAX_VALUE;

    private static final Schema SCHEMA =
            new Schema("t", List.of(field(7, "a"), field(3, "b")), List.of(), 7, List.of(), NullNode.getInstance());

    @ParameterizedTest
    @CsvSource({
        "Murmur, 100, 627947253, 5", "Murmur, 101, -2013051198, 2", "Murmur2, user-42, 1459644460, 4",
                "murmur, é, 186971271, 7",
        "Murmur3, 100, -829318785, 7", "Murmur3, 101, -299067557, 3", "Murmur3, user-42, -1183655216, 0",
                "Murmur3, é, 269551495, 7"
    })
    void murmurDropsTheSignBit(String function, String value, int hash, int ofEight) {
        assertThat(partition(function, ALL, value)).isEqualTo(hash & Integer.MAX_VALUE);
        assertThat(partition(function, 8, value)).isEqualTo(ofEight);
    }

    @ParameterizedTest
    @CsvSource({
        "HashCode, 100, 48625, 1", "HashCode, 101, 48626, 2", "Hashcode, user-42, -147182656, 0", "HashCode, é, 233, 1",
        "ByteArray, 100, 78416, 0", "ByteArray, 101, 78417, 1", "ByteArray, user-42, 1595627679, 7",
                "ByteArray, é, -1017, 1"
    })
    void javaHashesTakeTheMagnitude(String function, String value, int hash, int ofEight) {
        assertThat(partition(function, ALL, value)).isEqualTo(Math.abs(hash));
        assertThat(partition(function, 8, value)).isEqualTo(ofEight);
    }

    @Test
    void theSmallestHashCodeGoesToPartitionZero() {
        assertThat("polygenelubricants".hashCode()).isEqualTo(Integer.MIN_VALUE);
        assertThat(partition("HashCode", 7, "polygenelubricants")).isZero();
    }

    @Test
    void murmur3TakesASeed() {
        Partitioner seeded =
                Partitioner.of(new Partitioning(List.of(7), "Murmur3", Map.of("seed", "9001"), ALL), SCHEMA);

        assertThat(seeded.partition(new Object[] {"user-42", null})).isEqualTo(2013943034);
    }

    @Test
    void moduloIsNeverNegativeAndNeedsAWholeNumber() {
        assertThat(partition("Modulo", 8, -7)).isEqualTo(1);
        assertThat(partition("Modulo", 10, Long.MAX_VALUE)).isEqualTo(7);
        assertThat(partition("Modulo", 8, new BigDecimal("13.00"))).isEqualTo(5);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> partition("Modulo", 8, "user-42"))
                .withMessageStartingWith("expected a whole number");
    }

    @ParameterizedTest
    @CsvSource({
        "INT, 100, 100",
        "BOOLEAN, true, 1",
        "BOOLEAN, false, 0",
        "BYTES, 0AFF, 0aff",
        "BIG_DECIMAL, 100.00, 100",
        "TIMESTAMP, 2023-11-14T22:13:20.123456Z, 1700000000123",
        "DOUBLE, -0.0, 0.0",
        "FLOAT, -0.0, 0.0",
        "DOUBLE, 2e23, 2.0E23"
    })
    void hashesTheStringForm(DataType type, String text, String form) {
        assertThat(partition("Murmur", ALL, Values.fromText(type, 2, text))).isEqualTo(partition("Murmur", ALL, form));
    }

    @Test
    void aNullOrNoColumnGivesPartitionZero() {
        assertThat(partition("Modulo", 8, null)).isZero();
        assertThat(Partitioner.of(new Partitioning(List.of(), "Murmur", Map.of(), 8), SCHEMA)
                        .partition(new Object[] {"100", "100"}))
                .isZero();
    }

    @Test
    void compositeKeysHaveAFixedEncoding() {
        assertComposite("ab", "c", "0000000261620000000163", 52016976);
        assertComposite("a", "bc", "0000000161000000026263", 71911736);
        assertComposite("user-42", 100, "00000007757365722d343200000003313030", 409974821);
        assertComposite("é", "", "00000002c3a900000000", 1631681793);
        assertComposite("é", null, "00000002c3a9ffffffff", 2034913707);
        assertComposite(
                Instant.parse("2023-11-14T22:13:20.123456Z"),
                true,
                "00000010313730303030303030303132333435360000000131",
                917854724);
    }

    private static void assertComposite(Object first, Object second, String hex, int hash) {
        // The key's order is the reverse of the schema's.
        Object[] row = {second, first};
        assertThat(HexFormat.of().formatHex(KeyEncoding.composite(row, new int[] {1, 0})))
                .isEqualTo(hex);
        assertThat(Partitioner.of(new Partitioning(List.of(3, 7), "Murmur", Map.of(), ALL), SCHEMA)
                        .partition(row))
                .isEqualTo(hash);
    }

    private static int partition(String function, int count, Object value) {
        return Partitioner.of(new Partitioning(List.of(3), function, Map.of(), count), SCHEMA)
                .partition(new Object[] {"other", value});
    }

    private static Field field(int id, String name) {
        return new Field(id, name, DataType.STRING, false, 0, Field.Role.DIMENSION, null, null, null, null, false);
    }
}
