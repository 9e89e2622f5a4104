package io.winnow.cluster.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KeyLookupTest {
    /** A key that changed on its way would not be found, and its row would start afresh. */
    @ParameterizedTest
    @EnumSource
    void everyValueComesThroughUnchanged(DataType type) throws IOException {
        Object[] row = {null, List.of(), awkward(type), awkward(type).get(0)};
        Field field = new Field(1, "c", type, false, 2, Field.Role.DIMENSION, null, null, null, null, false);

        KeyLookup.Row sent =
                Json.MAPPER.readValue(Json.bytes(new KeyLookup.Row(KeyLookup.encode(row), false)), KeyLookup.Row.class);

        assertThat(Arrays.asList(KeyLookup.decode(sent.values(), List.of(field, field, field, field))))
                .isEqualTo(Arrays.asList(row));
    }

    private static List<Object> awkward(DataType type) {
        return switch (type) {
            case INT -> Arrays.asList(Integer.MIN_VALUE, null);
            case LONG -> List.of(Long.MAX_VALUE, 1L);
            case FLOAT -> List.of(0.1f, -0.0f, Float.NaN, Float.MIN_VALUE, Float.NEGATIVE_INFINITY);
            case DOUBLE -> List.of(0.1, -0.0, Double.NaN, Double.MIN_VALUE, Double.MAX_VALUE);
            case BIG_DECIMAL -> List.of(new BigDecimal("0.00"), new BigDecimal("-" + "9".repeat(36) + ".10"));
            case BOOLEAN -> List.of(true, false);
            case TIMESTAMP ->
                List.of(
                        Instant.EPOCH.minusNanos(1_000),
                        Instant.parse("0001-02-03T00:00:00Z"),
                        Instant.EPOCH.plus(Long.MAX_VALUE, ChronoUnit.MICROS),
                        Instant.EPOCH.minus(Long.MAX_VALUE, ChronoUnit.MICROS));
            case STRING -> List.of("", " null ", "\0é😀\n");
            case JSON -> List.of("null", " {\"a\": 1.10} ");
            case BYTES -> List.of(Bytes.fromHex(""), Bytes.fromHex("00ff"));
            case UUID -> List.of(new UUID(-1, 0));
        };
    }
}
